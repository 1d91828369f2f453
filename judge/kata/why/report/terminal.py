"""What `kata why` prints: each line that is to blame, the idea, and what backs it."""

import itertools
from collections.abc import Sequence

from msgspec.structs import replace

from kata.judge.report import phrases
from kata.judge.results import Result
from kata.problem import Problem
from kata.problem.katas import Kata
from kata.problem.scoring import FAILURES, Verdict
from kata.terminal.styling import (
    advice_lines,
    banner,
    bold,
    diff_lines,
    dim,
    explanation_rows,
    labelled,
    labelled_text,
    note_lines,
    wrapped,
)
from kata.terminal.wrapping import wrap
from kata.text.findings import Fault
from kata.text.language import _
from kata.text.safe import WIDTH, clip, visible
from kata.text.shell import command_line
from kata.text.wording import count
from kata.why.report.changes import lines_of, shown_diff, source_of
from kata.why.report.sentences import backing_text, hint_text, idea_text, printer_text
from kata.why.results import Diagnosis, Finding, Idea


def _place(diagnosis: Diagnosis, idea: Idea | Fault) -> list[str]:
    source = source_of(diagnosis)
    name = visible(source.path)
    if not idea.line:
        return [bold(name)]
    if isinstance(idea, Fault):  # it may lie in a header
        return [bold(f"{idea.file}:{idea.line}"), f"    {idea.text}"]
    code = "".join(lines_of(diagnosis, source.text)[idea.line - 1 : idea.line])
    return [bold(f"{name}:{idea.line}"), f"    {clip(visible(code.expandtabs(4).strip()), WIDTH)}"]


def finding_lines(diagnosis: Diagnosis, finding: Finding, with_fix: bool = False) -> list[str]:
    lines = [""]
    for idea in sorted(finding.ideas, key=lambda each: each.line):
        lines += _place(diagnosis, idea)
        lines += [f"  {line}" for line in wrap(idea_text(diagnosis, finding, idea), WIDTH)]
    lines += map(dim, labelled_text(_("evidence"), backing_text(finding.backing)))
    if with_fix and finding.mended is not None:
        name = visible(source_of(diagnosis).path)
        lines += ["", *diff_lines(shown_diff(diagnosis, finding.mended, name))]
    return lines


def _clue_lines(diagnosis: Diagnosis) -> list[str]:
    if (clue := diagnosis.clue) is None:
        return []
    if clue.case:
        lead = _("The smallest failing input that was found is {}:").format(clue.case)
    else:
        lead = _("The smallest failing input that was found is a new one:")
    lines = ["", *wrapped(lead), *explanation_rows(clue.failure)]
    lines += [f"  {line}" for line in wrap(printer_text(clue), WIDTH)]
    if clue.line:
        lines += _place(diagnosis, Idea("", "", clue.line))[1:]
    if hint := hint_text(diagnosis):
        lines += ["", *labelled_text(_("hint"), visible(hint))]
    return lines


def _next_step(result: Result, problem: Problem, target: str, command: Sequence[str]) -> list[str]:
    program, _judge, *flags = command
    case = ["--case", result.failure.case.id] if result.failure else []
    if isinstance(problem, Kata):
        words, subcommand = _("Follow the failing case, call by call:"), "trace"
    else:
        words, subcommand = _("Work the failing case by hand, and compare:"), "judge"
    kept = [flag for flag in flags if subcommand == "judge" or flag != "--sanitize"]
    line = command_line([program, subcommand, *kept], target, [result.solution.source], *case)
    return [*advice_lines(words), labelled("", visible(line))]


def _conclusion(diagnosis: Diagnosis, result: Result) -> str:
    if result.verdict is Verdict.AC and diagnosis.findings:
        return _("It passes here, but its behaviour is undefined, so it may fail on another judge.")
    if diagnosis.findings or result.verdict not in (*FAILURES, Verdict.AC):
        return ""
    if diagnosis.ran_out:
        return _("The time ran out before the search was finished.")
    if result.verdict is Verdict.AC and diagnosis.sanitized:
        form = _("Sanitizers saw no undefined behaviour on {}.")
        return form.format(count(diagnosis.sanitized, "case"))
    if result.verdict is Verdict.AC:
        return _("There is no failure to explain.")
    if diagnosis.tried > 1:
        return _("Found nothing to blame, after trying {:,} small edits.").format(diagnosis.tried)
    return _("Found nothing to blame.")


def _closing(diagnosis: Diagnosis) -> list[str]:
    said = wrapped(_conclusion(diagnosis, diagnosis.result)) if diagnosis.result else []
    return [*[""] * bool(said), *said, *_clue_lines(diagnosis)]


def diagnosis_lines(diagnosis: Diagnosis, with_fix: bool = False) -> list[str]:
    """All that there is to say below a verdict. It names no option of `kata why`."""
    found = (finding_lines(diagnosis, each, with_fix) for each in diagnosis.findings)
    return [*itertools.chain(*found), *_closing(diagnosis)]


def unasked_lines(diagnosis: Diagnosis) -> list[str]:
    """For below a verdict. Having found nothing is not worth saying there."""
    return diagnosis_lines(replace(diagnosis, clue=None)) if diagnosis.findings else []


def verdict_line(result: Result) -> str:
    title = _("{}: {}").format(visible(result.solution.name), phrases.outcome(result))
    return banner(title, good=result.verdict is Verdict.AC)


def last_lines(
    diagnosis: Diagnosis, problem: Problem, target: str, command: Sequence[str], with_fix: bool
) -> list[str]:
    """What follows the findings. `command` is `kata judge` with the user's flags."""
    result = diagnosis.result
    if result is None:
        return note_lines(diagnosis.notes)
    lines = [] if diagnosis.findings or diagnosis.clue else explanation_rows(result.findings)
    lines += _closing(diagnosis)
    if diagnosis.has_fix and not with_fix:
        lines += ["", *advice_lines(_("Try it yourself first; `--fix` shows the change."))]
    elif result.verdict in FAILURES and not diagnosis.findings:
        lines += _next_step(result, problem, target, command)
    return lines + note_lines((*result.notes, *diagnosis.notes))
