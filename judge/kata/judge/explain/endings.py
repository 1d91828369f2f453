"""Explains how a run ended: a passed limit, a signal or an exit status."""

import re
from functools import lru_cache

from kata.build.diagnostics import VOID_MAIN
from kata.files.source_text import without_hash_comments, without_slash_comments
from kata.judge import verdicts
from kata.judge.explain import sanitizer
from kata.problem import MIB, FileIO, Limits
from kata.problem.checkers import exited
from kata.problem.scoring import Verdict
from kata.run.program import MAX_TASKS, Execution, Program, output_bytes, wall_seconds
from kata.text.facts import Fact, Facts, fact
from kata.text.findings import Quote
from kata.text.safe import QUOTE_WIDTH, decode, excerpt, visible

_STDERR_LINES = 8
_STDERR_WIDTH = 3 * QUOTE_WIDTH
_DEEP_STACK_KIB = 8 << 10
_STOPS = {
    "cpu": fact("out_of_cpu", "ran out of CPU time"),
    "wall": fact("out_of_wall", "hung"),
    "memory": fact("out_of_memory", "ran out of memory"),
    "output": fact("out_of_output", "wrote too much"),
    "tasks": fact(
        "out_of_tasks", "started more than {limit} threads and processes", limit=MAX_TASKS
    ),
}
_OPENS_FILE = r"""[(=]\s*["'](?:\./)?([\w.-]+)\.in["']"""
# Not under a condition, which may well be false here.
_REOPENS_STDIN = (
    r'(?:^|[;{}]|#.*\n)\s*(?:std::)?freopen\s*\(\s*("(?!/dev/)[^"\n]{1,200}")[^;]{1,20}stdin'
)
_CLOSES_UNDER_COUT = (
    r"sync_with_stdio\s*\(\s*(?:false|0|NULL)\s*\)",
    r"\bcout\s*<<",
    r"\bfclose\s*\(\s*stdout\s*\)",
)
_LOCAL_ONLY = r"#\s*(?:ifndef\s+ONLINE_JUDGE|if(?:def)?\s(?!\s*ONLINE_JUDGE))[^#]*"


def ending(execution: Execution) -> Fact:
    if execution.stopped_for:
        return _STOPS[execution.stopped_for]
    if execution.signal:
        return fact("signal", "died of {signal:signal}", signal=execution.signal)
    return exited(execution.exit_code)


def is_crash(verdict: Verdict, execution: Execution, limits: Limits, program: Program) -> bool:
    """Whether a run with sanitizers may name a line."""
    if verdicts.has_too_much_data(limits, program):
        return False
    if verdict is Verdict.MLE:
        return execution.overflowed_stack or program.was_refused_memory(execution.stderr)
    return verdict is Verdict.RE and not execution.stopped_for


def _clock(execution: Execution, limits: Limits) -> Fact:
    if not execution.stopped_for:
        return fact(
            "cpu_exceeded",
            "The CPU clock decided: it took {cpu_ms:ms} of CPU time (limit {seconds:g} s).",
        )
    if execution.stopped_for != "wall":
        return fact(
            "cpu_stopped",
            "The CPU clock decided: stopped after {cpu_ms:ms} of CPU time (limit {seconds:g} s).",
        )
    # Only waits for a processor can carry a run this far past its wall limit.
    if execution.wall_us > 9e6 * wall_seconds(limits):
        return fact(
            "machine_busy",
            "The wall clock decided: stopped after {wall_ms:ms}, with only {cpu_ms:ms} of CPU "
            "time used (limit {seconds:g} s). The machine is too busy.",
        )
    return fact(
        "sleeping",
        "The wall clock decided: stopped after {wall_ms:ms}, with only {cpu_ms:ms} of CPU time "
        "used (limit {seconds:g} s). The program was sleeping or waiting.",
    )


def _memory_use(execution: Execution, limits: Limits, program: Program) -> Fact:
    if verdicts.has_too_much_data(limits, program):
        return fact(
            "declared_memory",
            "Its global arrays take {data_kib:kib}, used or not, and the limit is {limit_mib:g} "
            "MiB. For a judge that counts only what is used, add --memory-counts touched.",
        ).given(data_kib=program.data_kib)
    if execution.memory_kib <= limits.memory_mib * 1024:
        return fact(
            "memory_refused",
            "It asked for more than the memory limit of {limit_mib:g} MiB; its peak was "
            "{peak_kib:kib}.",
        )
    if execution.overflowed_stack:
        return fact(
            "memory_overflow",
            "Memory reached a peak of {peak_kib:kib}, and the limit is {limit_mib:g} MiB. This "
            "looks like a stack overflow: endless or too deep recursion, or a huge local array.",
        )
    if execution.stack_kib > _DEEP_STACK_KIB:
        return fact(
            "deep_stack",
            "Memory reached a peak of {peak_kib:kib}, and the limit is {limit_mib:g} MiB. The "
            "stack took {stack_kib:kib} of that: does the recursion end?",
        ).given(stack_kib=execution.stack_kib)
    return fact(
        "memory_peak",
        "Memory reached a peak of {peak_kib:kib}, and the limit is {limit_mib:g} MiB.",
    )


def _headline(verdict: Verdict, execution: Execution, limits: Limits, program: Program) -> Fact:
    if verdict is Verdict.TLE:
        return _clock(execution, limits).given(
            cpu_ms=execution.cpu_us / 1000, wall_ms=execution.wall_us / 1000, seconds=limits.seconds
        )
    if verdict is Verdict.MLE:
        return _memory_use(execution, limits, program).given(
            limit_mib=limits.memory_mib, peak_kib=execution.memory_kib
        )
    if verdict is Verdict.OLE:
        return fact(
            "long_output",
            "It wrote more than the output limit of {limit_mib:.4g} MiB.",
            limit_mib=output_bytes(limits) / MIB,
        )
    if sanitizer.has_report(execution.stderr):
        return fact("sanitizer_stop", "The sanitizers stopped the program.")
    return fact("crash", "The program {ending}.", ending=ending(execution))


def _with_short_last_line(stderr: bytes) -> bytes:
    """Debug text often has no line breaks, and its end is what came just before the crash."""
    earlier, line_break, last = stderr.rstrip().rpartition(b"\n")
    if len(last) > _STDERR_WIDTH:
        last = "…".encode() + last[-2 * QUOTE_WIDTH :].lstrip(bytes(range(0x80, 0xC0)))
    return earlier + line_break + last


def _details(verdict: Verdict, execution: Execution, program: Program) -> Facts:
    if verdict not in (Verdict.RE, Verdict.MLE):
        return ()
    if program.sanitized and (diagnosis := sanitizer.diagnose(execution.stderr, program)):
        return diagnosis
    is_c_exit = execution.exit_code and program.can_sanitize
    if is_c_exit and re.search(r"\bvoid\s+main\b", _live_code(program)):
        return VOID_MAIN, *last_words(execution, program)
    return last_words(execution, program)


def last_words(execution: Execution, program: Program) -> Facts:
    """The end of stderr, or the runtime's report of a crash."""
    stderr = program.in_own_terms(execution.stderr)
    report = program.crash_report_in(stderr)
    # Python names the cause and its line last; the other runtimes name them first.
    tail = not report or report.startswith(b"Traceback")
    lines = excerpt(
        report or _with_short_last_line(stderr), _STDERR_LINES, _STDERR_WIDTH, tail=tail
    )
    return (Quote("stderr", "stderr", tuple(lines)),) if lines else ()


def explain(verdict: Verdict, execution: Execution, limits: Limits, program: Program) -> Facts:
    """Of a run that did not end cleanly."""
    return _headline(verdict, execution, limits, program), *_details(verdict, execution, program)


@lru_cache(maxsize=8)  # every failed case asks
def _without_dead_code(source: bytes, name: str, is_c: bool) -> str:
    """Without what is commented out, or meant for local runs only."""
    if is_c:
        return re.sub(_LOCAL_ONLY, "", decode(without_slash_comments(source)))
    is_python = name.endswith(".py")  # where // divides
    return decode(without_hash_comments(source if is_python else without_slash_comments(source)))


def _live_code(program: Program) -> str:
    return _without_dead_code(program.spec.source.text, program.source_name, program.can_sanitize)


def may_not_flush(program: Program) -> bool:
    return not re.search(r"(?i)flush|endl|setv?buf|unitbuf", _live_code(program))


def _loses_cout(live: str, execution: Execution) -> bool:
    if not (execution.ended_well and all(re.search(sign, live) for sign in _CLOSES_UNDER_COUT)):
        return False
    flushes = "flush|unitbuf" if re.search(r"#\s*define\s+endl\b", live) else "flush|unitbuf|endl"
    is_silent = not (execution.output_bytes or execution.collected_bytes)
    return is_silent or not re.search(flushes, live)


def about_files(program: Program, files: FileIO, execution: Execution) -> Facts:
    """Advice for a solution that uses named files where it should not, or the other way round."""
    if execution.collected_bytes == -1:
        return (
            fact(
                "no_named_file",
                "It wrote no file named {name}, as this problem asks.",
                name=visible(files.output),
            ),
        )
    live = _live_code(program)
    if _loses_cout(live, execution):
        return (
            fact(
                "closed_stdout",
                "After sync_with_stdio(false), `fclose(stdout)` loses what `cout` still holds. "
                "Remove the fclose.",
            ),
        )
    if files.input or files.output:
        return ()
    if execution.output_bytes == 0 and (opened := re.search(_OPENS_FILE, live)):
        return (
            fact(
                "opens_named_file",
                "The source opens {stem}.in. If the problem uses named files, add --file-io "
                "{stem:shell}.",
                stem=opened[1],
            ),
        )
    # A second mention is a test for whether the file exists.
    if (opened := re.search(_REOPENS_STDIN, live)) and live.count(opened[1]) == 1:
        return (
            fact(
                "reopens_stdin",
                "The source reads {name} in place of the input. Remove that freopen, or put it "
                "under #ifndef ONLINE_JUDGE. If the problem uses named files, add --file-io "
                "IN,OUT.",
                name=visible(opened[1]),
            ),
        )
    return ()
