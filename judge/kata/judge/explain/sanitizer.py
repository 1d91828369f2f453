"""Boils a report of ASan, UBSan or the library's assertions down to a place and a cause."""

import math
import re
from contextlib import suppress

from msgspec.structs import replace

from kata.files.encoding import read_clean, to_text
from kata.run.program import Program
from kata.run.runner import Run
from kata.text.facts import KataError
from kata.text.findings import Fault
from kata.text.safe import QUOTE_WIDTH, clip, decode, visible

SLOWDOWN = 5

_GROWTH = 3
_MOST_FRAME_GROWTH = 16
_OVERHEAD_MIB = 1024
_START = (
    r"(?<=\d: )runtime error: |(?<===)ERROR: \w+Sanitizer|SUMMARY: AddressSanitizer"
    r"|(?<=: )Assertion [`']|terminate called"
    r"|(?<=\n)Error: (?=(?:.+\n){1,4}\nObjects involved)"
)
_ARITHMETIC = re.compile(r"runtime error: (signed integer overflow|negation|(left )?shift)")
_FRAME = re.compile(r"^    #\d+ (.+?):(\d+)(?::\d+)?$", re.MULTILINE)
_BAD_INDEX = Fault("bad_index", "index out of range{detail:after}")
_REPORTED = Fault("reported", "{name}")
# The first that matches names the fault, and its groups are the fault's name and detail.
_CAUSES = (
    (
        r"index (-?\d+) out of bounds for type '(.*?)'",
        Fault("bad_array_index", "index out of range: {name} in {detail}"),
    ),
    (r"Assertion '(?:__builtin_expect\()?__\w+ <=? (?:this->)?(?:size\(\)|_Nm)[',]", _BAD_INDEX),
    (
        r"Assertion '(?:__builtin_expect\()?!(?:this->)?empty\(\)[',]",
        Fault("empty_container", "an element was taken from an empty container"),
    ),
    (r"'std::out_of_range'()(?:\s+what\(\):\s*(.*))?", _BAD_INDEX),
    (
        r"\AError: .* singular",
        Fault(
            "invalid_iterator", "an iterator was used after an erase or insert had made it invalid"
        ),
    ),
    (r"\AError: ((?:.+\n)+)", _REPORTED),
    (
        r"stack-overflow",
        Fault(
            "stack_overflow", "stack overflow: endless or too deep recursion, or a huge local array"
        ),
    ),
    (r"division by zero|Sanitizer: FPE", Fault("division_by_zero", "division by zero")),
    (
        r"heap-buffer-(?:over|under)flow",
        Fault("bad_heap_index", "index out of range of a heap array"),
    ),
    (
        r"stack-buffer-(?:over|under)flow",
        Fault("bad_stack_index", "index out of range of a stack array"),
    ),
    (
        r"global-buffer-(?:over|under)flow",
        Fault("bad_global_index", "index out of range of a global array"),
    ),
    (r"with insufficient space for an object", _BAD_INDEX),
    (
        r"null pointer|address points to the zero page",
        Fault("null_pointer", "a null pointer was used"),
    ),
    (
        r"heap-use-after-free",
        Fault("use_after_free", "memory was used after it was freed, or after its vector grew"),
    ),
    (
        r"end of a value-returning function",
        Fault("no_return", "this function ends without returning a value"),
    ),
    (
        r"bad_alloc|allocation.size|out.of.memory",
        Fault("huge_allocation", "an allocation was far too large"),
    ),
    (
        r"'std::length_error'|bad_array_new_length",
        Fault("bad_size", "a size was negative or far too large"),
    ),
    (
        r"instance of '(.*?)'(?:\s+what\(\):\s*(.*))?",
        Fault("uncaught_exception", "uncaught exception {name}{detail:after}"),
    ),
    (r"Assertion [`'](.*)' failed", Fault("failed_assertion", "failed assertion: {name}")),
    (
        r"signed integer overflow: (.*) cannot be represented in type (.*)",
        Fault(
            "integer_overflow",
            "signed integer overflow: {name} cannot be represented in type {detail}",
        ),
    ),
    (r"runtime error: (.*)", _REPORTED),
    (
        r"Sanitizer: SEGV",
        Fault("wild_access", "memory that is not the program's was used, as by a wild index"),
    ),
    (r"Sanitizer: ABRT", Fault("abort", "abort() was called")),
    (r"Sanitizer: (.*?)(?: on |$)", _REPORTED),
)


def roomy(run: Run, plain_peak_kib: float = math.inf) -> Run:
    """Sanitized code is slower and larger, which must not hide the fault.

    The stack has room for larger frames, yet overflows before memory runs out. A run that went
    shallow without sanitizers gets no more than it had, or a huge local array would now fit.
    """
    seconds, mib = run.limits.seconds, run.limits.memory_mib
    limits = replace(
        run.limits, seconds=seconds * SLOWDOWN, memory_mib=_GROWTH * mib + _OVERHEAD_MIB
    )
    stack_mib = min(max(mib, _MOST_FRAME_GROWTH * plain_peak_kib / 1024), _GROWTH * mib, 1000)
    return replace(run, limits=limits, stack_mib=stack_mib)


def lenient(program: Program) -> Program:
    """Runs on after an overflow in arithmetic, which seldom is what made a program crash."""
    settings = (each.replace("halt_on_error=1", "halt_on_error=0") for each in program.environment)
    return replace(program, environment=tuple(settings))


def has_report(stderr: bytes) -> bool:
    return bool(re.search(rb":\d+: runtime error: |(==ERROR|SUMMARY): \w+Sanitizer", stderr))


def _placed(fault: Fault, report: str, program: Program) -> Fault:
    """At the innermost line of the user's own code."""
    stated = re.findall(r"\A(.+?):(\d+):\d+: runtime error", report)
    source = program.spec.source
    beside = source.path.absolute().parent
    for name, line in (*stated, *_FRAME.findall(report)):
        path, text = source.path, b""
        if name.rpartition("/")[2] == program.source_name:
            text = source.text
        # The program can print any name, so only what its build read is quoted.
        elif f"{beside}/" in name and any(name.endswith(read) for read, _ in program.headers):
            path = source.path.parent / name.partition(f"{beside}/")[2]
            with suppress(KataError):
                text = read_clean(path)
        else:
            continue
        code = "".join(to_text(text).split("\n")[int(line) - 1 :][:1]).strip()
        shown = clip(visible(code), QUOTE_WIDTH)
        return replace(fault, file=visible(path), line=int(line), text=shown)
    return fault


def _fault(text: str, start: int, program: Program) -> Fault:
    head = text[start : start + 2000].partition("    #0 ")[0]
    fault = Fault("undefined_behaviour", "undefined behaviour")
    for pattern, known in _CAUSES:
        if found := re.search(pattern, head, re.MULTILINE):
            parts = (" ".join(part.split()).rstrip(":. ") for part in found.groups(""))
            name, detail, *_ = *(clip(visible(part), 2 * QUOTE_WIDTH) for part in parts), "", ""
            fault = replace(known, name=name, detail=detail)
            break
    # Of a very long report, only the last frames and the summary are left.
    report = text if head.startswith("SUMMARY") else text[text.rfind("\n", 0, start) + 1 :]
    return _placed(fault, report, program)


def diagnose(stderr: bytes, program: Program) -> tuple[Fault, ...]:
    text = decode(stderr)
    starts = [found.start() for found in re.finditer(_START, text)]
    if not starts:
        return ()
    fatal = next((start for start in starts if not _ARITHMETIC.match(text, start)), starts[0])
    earlier = [replace(_fault(text, starts[0], program), fatal=False)] if fatal != starts[0] else []
    return (_fault(text, fatal, program), *earlier)
