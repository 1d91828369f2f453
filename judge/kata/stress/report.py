"""The outcome of `kata stress`, for the terminal and as JSON."""

from collections.abc import Sequence

from click import style

from kata.judge.report import phrases
from kata.problem.scoring import FAILURES, Verdict
from kata.stress.generators import filled_in
from kata.stress.request import DEFAULT_ARGUMENTS, StressRequest
from kata.stress.results import Failure, StressResult
from kata.terminal.explanation import document, finding_fields, rows
from kata.terminal.styling import (
    advice_lines,
    banner,
    explanation_rows,
    flowed,
    heading_lines,
    labelled,
    note_lines,
    short_path,
    wrapped,
)
from kata.text.facts import Facts, fact
from kata.text.language import _, for_programs, ngettext
from kata.text.safe import QUOTE_WIDTH, excerpt, visible
from kata.text.shell import command_line, shell_line
from kata.text.wording import count, duration, say

_SHOWN_IN_FULL = range(7, 31)  # lines


def _passed(outcome: StressResult) -> list[str]:
    name = visible(outcome.request.solution.name)
    if outcome.request.cases:
        title = _("{}: that test does not fail, so there is nothing to shrink").format(name)
        return [banner(title, good=True)]
    facts = [
        f"  {count(outcome.different_inputs, 'input')}",
        _("sizes up to {:,}").format(outcome.largest_size),
        duration(outcome.seconds * 1000),
        _("{:,.0f} rounds a second").format(outcome.rounds / outcome.seconds),
    ]
    title = _("{}: no failure in {}").format(name, count(outcome.rounds, "round"))
    if not outcome.request.checks_answers:
        title = _("{}: no crash or time-out in {}").format(name, count(outcome.rounds, "round"))
        facts.append(_("with sanitizers") if outcome.sanitized else _("without sanitizers"))
        advice = _("no answer was checked; give --reference FILE to find wrong ones")
    else:
        advice = _("look further with a larger --max-size, or more --rounds")
    if outcome.doubts:
        title = style(_("{}, but that proves little").format(title), fg="yellow", bold=True)
        unchecked = [] if outcome.request.checks_answers else advice_lines(advice)
        return [title, *flowed(facts), *note_lines(outcome.doubts), *unchecked]
    return [banner(title, good=True), *flowed(facts), *advice_lines(advice)]


def _whole_input(test: bytes) -> list[str]:
    """An explanation shows only the first lines, but every line of a shrunk input matters."""
    if test.count(b"\n") not in _SHOWN_IN_FULL:
        return []
    lines = excerpt(test, _SHOWN_IN_FULL.stop, QUOTE_WIDTH)
    return [f"  {row}" for row in rows(_("in full"), lines)]


def _failed(outcome: StressResult, failure: Failure, judge_command: Sequence[str]) -> list[str]:
    request, recipe, verdict = outcome.request, outcome.recipe, failure.verdict
    title = _("{}: {}").format(visible(request.solution.name), _(verdict))
    if recipe:
        title = _("{} in round {:,}").format(title, outcome.rounds)
    elif outcome.case:
        title = _("{} on {}").format(title, visible(outcome.case))
    if len(failure.input) < len(outcome.generated) and verdict is not Verdict.JE:
        sizes = len(outcome.generated), count(len(failure.input), "byte")
        title = _("{}, shrunk from {:,} to {}").format(title, *sizes)
    elif outcome.original:
        title = _("{}, then simplified").format(title)
    lines = [
        *(banner(line, good=False) for line in wrapped(title)),
        *explanation_rows(failure.findings),
    ]
    lines += _whole_input(failure.input)
    helpers = request.helpers
    if recipe and helpers.generator:
        generator = visible(helpers.generator.name)
        origin = _("{} with seed {} and size {}").format(generator, recipe.seed, recipe.size)
        if request.options.arguments != DEFAULT_ARGUMENTS:
            origin = f"{generator} {shell_line(filled_in(request.options.arguments, recipe))}"
        lines.append(labelled(_("from"), origin))
    if outcome.original:
        lines.append(labelled(_("original"), short_path(outcome.original)))
    if outcome.kept:
        lines.append(labelled(_("shown"), short_path(outcome.kept)))
    if outcome.saved:
        lines.append(labelled(_("saved"), short_path(outcome.saved.input)))
    lines += note_lines(outcome.notes)
    if outcome.saved:
        again = command_line(judge_command, request.target, [request.solution.source])
        lines.append(labelled(_("next"), _("fix it, then {}").format(visible(again))))
    elif helpers.own_generator and failure.findings[0].kind == "generator_failed":
        advice = _(
            "fix it, or say what arguments it takes, as in --generator-args '-n {size} {seed}'"
        )
        lines += advice_lines(advice)
    elif verdict is Verdict.JE and not request.cases:
        lines += advice_lines(_("fix that program, or stay within its range with --max-size"))
    return lines


def _found(request: StressRequest) -> Facts:
    names = tuple(path.name for path in request.helpers.found)
    note = fact("found_beside", "using {names:and}, found beside the solution", names=names)
    return (note,) if names else ()


def stress_lines(outcome: StressResult, judge_command: Sequence[str]) -> list[str]:
    request = outcome.request
    facts = phrases.settings(request.problem)
    if reference := request.helpers.reference:
        facts = [*facts, _("against {}").format(visible(reference.name))]
    if not request.cases:
        facts = [*facts, _("seed {}").format(request.options.seed)]
    heading = heading_lines(request.problem.id, facts) + note_lines(_found(request))
    if outcome.failure:
        return [*heading, "", *_failed(outcome, outcome.failure, judge_command)]
    return [*heading, "", *_passed(outcome)]


def forgotten_lines(name: str, number: int) -> list[str]:
    name = visible(name)
    if not number:
        text = _(
            "{}: no tests are saved under this name. Those saved with a target go by its name."
        )
        return wrapped(text.format(name))
    text = ngettext("{}: forgot {:,} saved test", "{}: forgot {:,} saved tests", number)
    return [text.format(name, number)]


def _text(data: bytes) -> str:
    return data.decode(errors="backslashreplace")


@for_programs()
def stress_document(outcome: StressResult, machine_notes: Facts) -> bytes:
    fields: dict[str, object] = {
        "seed": outcome.request.options.seed,
        "rounds": outcome.rounds,
        "seconds": round(outcome.seconds, 4),
        "different_inputs": outcome.different_inputs,
        "doubts": [doubt.kind for doubt in outcome.doubts],
        "answers_checked": bool(outcome.request.checks_answers or outcome.request.cases),
    }
    if failure := outcome.failure:
        recipe = outcome.recipe
        fields |= {
            "verdict": failure.verdict,
            "input": _text(failure.input),
            "expected": _text(failure.expected) if failure.has_answer else None,
            "case": outcome.case or None,
            "output": _text(failure.output),
            **finding_fields(failure.findings),
            "validated": bool(outcome.request.helpers.validator)
            and failure.verdict in FAILURES
            and not any(note.kind == "not_confirmed" for note in outcome.notes),
            "generated": recipe
            and {"seed": recipe.seed, "size": recipe.size, "input": _text(outcome.generated)},
            "original": outcome.original and _text(bytes(outcome.original)),
            "kept": outcome.kept and _text(bytes(outcome.kept)),
            "saved": outcome.saved and _text(bytes(outcome.saved.input)),
        }
    notes = [*machine_notes, *_found(outcome.request), *outcome.doubts, *outcome.notes]
    return document(outcome.failure is None, **fields, notes=[say(note) for note in notes])
