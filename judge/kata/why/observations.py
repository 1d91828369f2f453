"""What can be seen in a C or C++ program and its runs, with no repair to prove it."""

import re
from collections import Counter
from collections.abc import Iterator

from tree_sitter import Node

from kata.problem.scoring import Verdict
from kata.syntax.declarations import Function
from kata.syntax.nodes import line_of, text_of, walk
from kata.text.facts import fact
from kata.text.findings import CompilerWarning
from kata.why.code import Code
from kata.why.confirm import Caught, sanitize_one
from kata.why.edit import applied, explained
from kata.why.edits.state import is_zeroing
from kata.why.lab import Lab
from kata.why.results import Finding, Idea
from kata.why.trials import Trials

NO_BASE_CASE = Idea(
    "no_base_case",
    "`{function}` has no base case: every call of it calls it again. Start it with a test for the "
    "case in which nothing is left to do, and return there.",
)
READ_UNSET = Idea(
    "read_unset", "`{name}` is read before it has a value. A local variable does not start at zero."
)
HOT_LINE = Idea(
    "hot_line", "This line ran {count:,} times, out of {total:,} for all lines together."
)

_WAY_OUT = r"\b(if|for|while|switch|and|or|goto|try|throw)\b|&&|\|\||\?|#"
_HARMLESS = ("printf", "puts", "putchar", "cout", "endl", "swap", "min", "max")
_MOST_UNSET_CASES = 16
_COUNTED_STEPS = 1 << 25
_LEAST_SHARE = 0.15
_MOST_HOT_LINES = 2


def warnings(lab: Lab) -> Iterator[Finding]:
    backing = fact(
        "seen_by_compiler", "The compiler warns of it. No run has shown that it is the cause."
    )
    for each in lab.program.warnings:
        if isinstance(each, CompilerWarning):
            yield Finding(
                (Idea("compiler_warning", "{text}").at(each.line, text=each.text),), backing
            )


def _cannot_end(code: Code, function: Function) -> bool:
    """It calls itself, and nothing that it runs can branch, or is as unknown as a macro."""
    run = code.calls.reachable(function)
    own = {each.name for each in run if not each.is_lambda}

    def is_known(name: Node) -> bool:
        is_called = name.parent is not None and name == name.parent.child_by_field_name("function")
        return text_of(name) in (*own, *_HARMLESS) or (not is_called and bool(code.resolve(name)))

    inside = list(walk(function.body))
    calls = [each for each in inside if each in code.recursive_calls]
    returns = [each for each in inside if each.type == "return_statement"]
    return (
        any(code.calls.targets(each) == [function] for each in calls)
        and all(each.end_byte > calls[0].start_byte for each in returns)
        and not any(each.body.has_error or re.search(_WAY_OUT, text_of(each.body)) for each in run)
        and all(is_known(n) for each in run for n in walk(each.body) if n.type == "identifier")
    )


def without_base_case(code: Code) -> Iterator[Finding]:
    mains = (each for each in code.functions if each.name == "main")
    used = {function for main in mains for function in code.calls.reachable(main)}
    backing = fact("seen_in_source", "The function tests nothing, so no call of it can end.")
    for function in code.calls.recursive:
        if function in used and _cannot_end(code, function):
            yield Finding((NO_BASE_CASE.at(function.line, function=function.name),), backing)


def _removes(lab: Lab, text: bytes, caught: Caught) -> bool:
    left = sanitize_one(lab, text, caught.sample)
    return not isinstance(left, Caught) or left.fault.line != caught.fault.line


def unset_reads(lab: Lab, trials: Trials, caught: Caught | None) -> Iterator[Finding]:
    """Locals start as nonsense here. One is read unset if a start at zero changes the output."""
    zeroings = {number: each for number, each in trials.board.edits.items() if is_zeroing(each)}
    wrong = (each for each in lab.small_samples if each in lab.failing)
    for sample in (
        [*dict.fromkeys([*wrong, *lab.small_samples])][:_MOST_UNSET_CASES] if zeroings else ()
    ):
        before = trials.run(sample)
        # The steps of a changed copy are not counted, so it would finish for that reason alone.
        if before.verdict is Verdict.TLE:
            return
        for number, edit in zeroings.items() if not before.passed else ():
            # Twice each, since a program may be random.
            zeroed = trials.run(sample, number)[:2]
            if zeroed == before[:2] or zeroed[0] is Verdict.TLE:
                continue
            if [trials.run(sample, each)[:2] for each in (0, number)] != [before[:2], zeroed]:
                return
            # A program that reads out of bounds changes its output at any edit.
            if not caught or _removes(lab, applied(trials.code, edit), caught):
                idea = explained(trials.code, edit)
                backing = fact(
                    "seen_in_two_runs",
                    "On {case}, the output changes with what that memory happens to hold.",
                    case=sample.case.id,
                )
                yield Finding((READ_UNSET.at(idea.line, **idea.fields),), backing)
            return


def hot_lines(lab: Lab, trials: Trials) -> Iterator[Finding]:
    """A line counts as often as its busiest part was reached."""
    if lab.failure is None or lab.verdict is not Verdict.TLE:
        return
    visits: Counter[int] = Counter()
    for site, count in trials.run(lab.failure, steps=_COUNTED_STEPS).visits.items():
        if (node := trials.board.sites[site]).type != "compound_statement":
            visits[line_of(node)] = max(visits[line_of(node)], count)
    total = visits.total()
    hottest = [
        HOT_LINE.at(line, count=count, total=total)
        for line, count in visits.most_common(_MOST_HOT_LINES)
        if count >= max(_LEAST_SHARE * total, 1000)
    ]
    if hottest:
        backing = fact(
            "seen_in_counts", "Counted over the start of {case}.", case=lab.failure.case.id
        )
        yield Finding(tuple(hottest), backing)
