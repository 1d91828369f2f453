"""What the tree of calls shows: marks left behind, repeated calls, and too large a search."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from msgspec.structs import replace

from kata.build.builder import solution_spec
from kata.problem import Batch, Case, Solution
from kata.problem.katas import Kata
from kata.problem.scoring import Verdict
from kata.text.facts import KataError, fact
from kata.trace import Trace, Tracer, cell_name
from kata.why.lab import Lab, Sample
from kata.why.results import Finding, Idea

LEFT_MARKED = Idea(
    "left_marked",
    "`{name}` is changed before this call, and is not changed back when the caller returns. It "
    "later decides the test on line {test_line}. If it is part of a choice, undo it after the "
    "call.",
)
LEFT_LONGER = Idea(
    "left_longer",
    "`{name}` grows before this call, and is still longer when the caller returns. If it holds "
    "the choices so far, the next choice will find this one in it.",
)
ENDLESS_RECURSION = Idea(
    "endless_recursion",
    "`{function}` calls itself with the same arguments again and again, and comes no closer to a "
    "base case.",
)
REPEATED_CALLS = Idea(
    "repeated_calls",
    "Of the first {total:,} calls, {count:,} repeat an earlier call of `{function}` with the same "
    "arguments and state. Remembering each result would save them.",
)
LARGER_SEARCH = Idea(
    "larger_search",
    "This search makes {count:,} calls where the variant `{variant}` makes {fewer:,}. Which calls "
    "could be cut sooner, or need not be made twice?",
)

_SECONDS = 0.5
_BRIEF_MS = 100
_LEAST_REPEATS = 100
_FAR_LARGER = 3
_SAME_FRAMES = 10


def _limited(lab: Lab, sample: Sample, seconds: float = _SECONDS) -> Case:
    limits = replace(lab.problem.limits_of(sample.case), seconds=seconds, output_mib=None)
    return replace(sample.case, limits=limits)


def _left_behind(trace: Trace) -> Iterator[Idea]:
    """What the tracer found not undone, at the call for which the change was made."""
    for caller in trace.nodes:
        left = {each.cell for each in caller.left_changed}
        leftovers = (each for each in caller.not_undone if each.change.cell in left)
        for leftover, call in product(leftovers, (trace.nodes[id] for id in caller.children)):
            cell = leftover.change.cell
            if not any(each.cell == cell and not each.inherited for each in call.changes):
                continue
            if leftover.line:
                yield LEFT_MARKED.at(call.line, name=cell_name(cell), test_line=leftover.line)
            else:
                yield LEFT_LONGER.at(call.line, name=leftover.change.name)


def _endless(trace: Trace) -> Iterator[Idea]:
    last = trace.stack[-_SAME_FRAMES:]
    calls = {(each.function, each.line, *each.arguments.items()) for each in last}
    # Without a repeat, it may be walking through state and not through its arguments.
    repeats = trace.nodes and trace.nodes[-1].repeats is not None and not trace.clipped
    if len(last) == _SAME_FRAMES and len(calls) == 1 and repeats:
        yield ENDLESS_RECURSION.at(last[-1].line, function=last[-1].function)


def _repeated(trace: Trace) -> Iterator[Idea]:
    """Only a call that prints nothing can be looked up instead."""
    again = [each for each in trace.nodes if each.repeats is not None]
    again = [each for each in again if each.function == again[0].function]
    is_most = len(again) >= _LEAST_REPEATS and 2 * len(again) > len(trace.nodes)
    if (
        is_most
        and not trace.clipped
        and any(each.size > 1 for each in again)
        and not any(each.printed for each in again)
    ):
        function = next(each for each in trace.functions if each.name == again[0].function)
        yield REPEATED_CALLS.at(
            function.line, count=len(again), total=len(trace.nodes), function=function.name
        )


def _next_variant(kata: Kata, group: str) -> Solution | None:
    """The first that is fast enough for this group."""
    names = [each.name for each in kata.groups]
    reached = names[: names.index(group) + 1]
    for solution in kata.variants:
        limits = (each for each in solution.expectations if each.group in (*reached, None))
        if all(each.permitted == {Verdict.AC} for each in limits):
            return solution
    return None


def _larger_search(lab: Lab, tracer: Tracer, failure: Sample, line: int) -> Iterator[Finding]:
    variant = isinstance(lab.problem, Kata) and _next_variant(lab.problem, failure.case.group)
    times = {each.case.id: each.cpu_ms for each in lab.result.cases if each.verdict is Verdict.AC}
    brief = [each for each in lab.samples if times.get(each.case.id, _BRIEF_MS) < _BRIEF_MS]
    if not (variant and brief):
        return
    sample = max(brief, key=lambda each: times[each.case.id])
    options = lab.bench.options.for_others().for_problem(lab.problem)
    spec = solution_spec(variant.source, options, lab.problem.grader)
    try:
        theirs = Tracer(lab.bench, lab.problem, spec)
    except KataError:  # there may be no compiler for its language
        return
    own, fewer = (each.count(_limited(lab, sample, 10)) for each in (tracer, theirs))
    if own and fewer and own >= _FAR_LARGER * fewer:
        larger = LARGER_SEARCH.at(line, count=own, fewer=fewer, variant=variant.name)
        yield _seen(larger, sample)


def _seen(idea: Idea, sample: Sample) -> Finding:
    return Finding(
        (idea,), fact("seen_in_trace", "The trace of {case} shows it.", case=sample.case.id)
    )


class CallTrees:
    """Tells nothing of a program without recursion, or of one that cannot be traced."""

    def __init__(self, lab: Lab) -> None:
        self._lab, self._tracer = lab, None
        if isinstance(lab.problem.task, Batch):
            lab.charge_build()
            with suppress(KataError):
                self._tracer = Tracer(lab.bench, lab.problem, lab.program.spec)

    def _tree(self, sample: Sample | None) -> Trace | None:
        with suppress(KataError):
            if self._tracer and sample:
                return self._tracer.tree(_limited(self._lab, sample))
        return None

    def findings(self) -> Iterator[Finding]:
        lab = self._lab
        if not (self._tracer and lab.failure and (trace := self._tree(lab.failure))):
            return
        ideas = [*_endless(trace)]
        if lab.verdict is Verdict.WA:
            ideas += _left_behind(trace)
        elif lab.verdict is Verdict.TLE:
            ideas += _repeated(trace)
        if ideas:
            yield _seen(ideas[0], lab.failure)
        elif lab.verdict is Verdict.TLE and trace.functions:
            busiest = max(trace.functions, key=lambda each: each.calls)
            with suppress(KataError):
                yield from _larger_search(lab, self._tracer, lab.failure, busiest.line)

    def printing_call(self, sample: Sample, start: str) -> str:
        """The call that printed the end of `start`, with which the output begins."""
        trace, printed = self._tree(sample), ""
        for step in trace.steps if trace else ():
            printed += step.printed
            if trace and len(printed) >= len(start):
                number = step.call
                if number is not None and step.kind == "enter":
                    number = trace.nodes[number].parent
                if number is None or not printed.startswith(start):
                    break
                call = trace.nodes[number]
                given = (f"{name}={value}" for name, value in call.arguments.items())
                return f"{call.function}({', '.join(given)})"
            if step.kind == "gap":  # the calls that follow were only counted
                break
        return ""
