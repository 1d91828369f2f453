"""The screen of `kata learn`: two lines on the kata, a page that scrolls, and the keys."""

import os
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace
from rich.color import ColorSystem
from rich.console import Console
from rich.style import Style
from rich.text import Text

from kata.course.learn.desk import (
    Contents,
    Desk,
    LastRound,
    Pending,
    Reading,
    Refused,
    SpoilerWarning,
    TraceView,
    WhyView,
)
from kata.course.lessons import Hints, ModelAnswer
from kata.course.placement import Placement
from kata.course.report import lessons
from kata.course.report.placement import standing_lines
from kata.course.report.progress import chapter_headings, course_table, step_lines, tally, title_of
from kata.judge.report.phrases import outcome
from kata.judge.report.watch import event_lines
from kata.judge.watch import Judged
from kata.problem.scoring import Verdict
from kata.terminal.styling import (
    SCREEN_WIDTH,
    banner,
    bold,
    dim,
    explanation_rows,
    note_lines,
    width,
    wrapped,
)
from kata.text.facts import Fact
from kata.text.language import _, either, later
from kata.text.safe import visible
from kata.trace import trace_lines
from kata.why import Diagnosis, diagnosis_lines, unasked_lines

_KEYS = (
    {
        "s": later("statement"),
        "h": later("hint"),
        "v": later("verdict"),
        "w": later("why it fails"),
        "t": later("trace the search"),
    },
    {
        "m": later("model answer"),
        "e": later("editorial"),
        "n": later("next kata"),
        "k": later("skip"),
        "l": later("list"),
        "q": later("quit"),
    },
)
_NARROWEST = 20


class Layout(Struct, frozen=True):
    """A desk, laid out for one size of terminal."""

    columns: int
    room: int  # the lines of the body that show at once
    top: list[str]
    title: str
    body: list[str]
    focus: int | None  # a line of the body that must be in sight
    bottom: list[str]

    def scrolled(self, first: int) -> int:
        """The nearest line to `first` at which the body can start."""
        if self.focus is not None:
            first = max(min(first, self.focus - 2), self.focus - self.room + 1)
        return max(min(first, len(self.body) - self.room), 0)


def _folded(lines: Sequence[str], columns: int) -> list[str]:
    """Breaks the lines that are too long, and keeps their styles."""
    console = Console(width=columns, height=1)

    def pieces(line: str) -> list[str]:
        return [
            "".join(
                (style or Style()).render(text, color_system=ColorSystem.STANDARD)
                for text, style, _control in piece
            )
            for piece in console.render_lines(Text.from_ansi(line, overflow="fold"), pad=False)
        ]

    return [each for line in lines for each in ([line] if width(line) <= columns else pieces(line))]


def _round_lines(desk: Desk) -> list[str]:
    lines: list[str] = []
    for event in desk.events:
        if isinstance(event, Placement):
            lines += standing_lines(event)
        elif isinstance(event, Fact):
            lines += note_lines([event])
        elif isinstance(event, Diagnosis):
            lines += unasked_lines(event)
        elif isinstance(event, Judged):
            # A save judges it again, so there is no command to suggest for that.
            results = tuple(replace(each, rerun="") for each in event.entry.results)
            lines += event_lines(replace(event, entry=replace(event.entry, results=results)), "")
        else:
            lines += event_lines(event, "")
    if desk.judged:
        lines += note_lines(desk.judged.machine_notes)
    return lines or ([] if desk.judging else [_("Nothing is judged until you save the file.")])


def _why_lines(view: WhyView) -> list[str]:
    diagnosis, lines = view.diagnosis, []
    if result := diagnosis.result:
        lines += [banner(outcome(result), good=result.verdict is Verdict.AC)]
        lines += [] if diagnosis.findings or diagnosis.clue else explanation_rows(result.findings)
        lines += diagnosis_lines(diagnosis, view.with_fix)
    # That one names an option, where the prompt names a key.
    lines += note_lines(note for note in diagnosis.notes if note.kind != "budget_spent")
    if diagnosis.ran_out:
        lines += wrapped(_("It stopped looking after {:g} s.").format(view.seconds))
    return lines


def _page(desk: Desk, columns: int) -> tuple[str, list[str]]:
    """The view's title and its lines."""
    match desk.view:
        case Reading("statement", page):
            return _("statement"), lessons.statement_lines(desk.standing.problem, page)
        case Reading(page=page):
            return _("editorial"), lessons.page_lines(page)
        case LastRound():
            return _("verdict"), _round_lines(desk)
        case Hints() as hints:
            return _("hint"), lessons.hint_lines(hints)
        case SpoilerWarning():
            warning = _("This gives the answer away. Have you tried the hints?")
            return _("model answer"), wrapped(warning)
        case ModelAnswer(variant) as answer:
            idea = visible(either(variant.summary, variant.summary_zh))
            lines = [bold(idea)] if idea else []
            return visible(variant.name), lines + lessons.answer_lines(answer)
        case Pending(tool):
            return f"kata {tool}", []
        case Refused(tool, reasons):
            return f"kata {tool}", explanation_rows(reasons)
        case WhyView() as why:
            return "kata why", _why_lines(why)
        case TraceView(report, height):
            size, more = os.terminal_size((columns, height)), _("Press + to see more.")
            return "kata trace", trace_lines(report, size, how_to_unfold=more)
        case Contents():
            return _("list"), []


def _prompt(desk: Desk) -> str:
    """What the user can do in this view alone."""
    match desk.view:
        case Contents():
            return _("Choose a kata with ↑ and ↓, and open it with Enter.")
        case SpoilerWarning():
            return _("Press m for the model answer or e for the editorial, or h for a hint.")
        case Pending():
            return _("Working… Press v to stop.")
        case WhyView(diagnosis, with_fix=False) if diagnosis.has_fix:
            return _("Mend it yourself and save, or press f to see the fix.")
        case WhyView(diagnosis) if diagnosis.has_fix:
            return _("Make the change in your editor, and save.")
        case WhyView(diagnosis) if diagnosis.ran_out:
            return _("Press + to give it more time, or t to follow the search.")
        case WhyView(diagnosis) if not diagnosis.ok:
            return _("Edit and save again, or press t to follow the search, or h for a hint.")
        case TraceView():
            return _("Press o to open it in a browser, and step through it there.")
        case Hints(texts, total) if max(texts) < total:
            return _("Press h again for the next hint.")
        case ModelAnswer() as answer:
            keys = [_("m: the next variant")] if answer.later else []
            if not answer.is_first:
                keys.append(_("d: the whole program") if answer.earlier else _("d: what changed"))
            return " · ".join(keys)
    return ""


def _next_step(desk: Desk) -> str:
    if prompt := _prompt(desk):
        return bold(prompt)
    if desk.judging:
        return bold(_("Judging…"))
    if desk.accepted and desk.overview.finished:
        return banner(_("You have finished the course. All that is left is optional."), good=True)
    if desk.accepted:
        return banner(_("Solved! Press n for the next kata, or m to compare answers."), good=True)
    if desk.judged:
        advice = _("{}. Edit and save again, or press w or h for help.")
        return bold(advice.format(_(desk.judged.entry.results[0].verdict)))
    return bold(_("Open the file in your editor, write your solution, and save it."))


def _top(desk: Desk, columns: int) -> list[str]:
    parts = [bold(title_of(desk.standing.problem)), chapter_headings(desk.overview)[desk.place]]
    left, right = " · ".join(filter(None, parts)), dim(tally(desk.overview))
    gap = columns - width(left) - width(right)
    edit = _("Edit {}").format(bold(visible(desk.source)))
    return [_folded([left + " " * gap + right if gap > 1 else left], columns)[0], edit]


def laid_out(desk: Desk, size: os.terminal_size) -> Layout:
    columns = max(size.columns, _NARROWEST)
    title, body = _page(desk, columns)
    focus = None
    if isinstance(desk.view, Contents):
        body, index = course_table(desk.overview, desk.overview.standings[desk.view.chosen])
        focus = len(_folded(body[:index], columns))
    keys = ["   ".join(f"{bold(key)} {dim(_(name))}" for key, name in row.items()) for row in _KEYS]
    top = _folded(_top(desk, min(columns, SCREEN_WIDTH)), columns)
    bottom = _folded([*(note_lines(desk.notes) or [_next_step(desk)]), *keys], columns)
    room = max(size.lines - len(top) - len(bottom) - 2, 1)
    return Layout(columns, room, top, title, _folded(body, columns), focus, bottom)


def _rule(label: str, columns: int) -> str:
    start = _folded([f"── {label} " if label else ""], columns)[0]
    return dim(start + "─" * (min(columns, SCREEN_WIDTH) - width(start)))


def frame(layout: Layout, first: int) -> list[str]:
    """The whole screen, with the body from its line `first`."""
    shown = layout.body[first : first + layout.room]
    more = ""
    if len(shown) < len(layout.body) and layout.focus is None:
        more = _("lines {}-{} of {}; scroll with ↑ ↓ and Space")
        more = more.format(first + 1, first + len(shown), len(layout.body))
    return [
        *layout.top,
        _rule(layout.title, layout.columns),
        *shown,
        *[""] * (layout.room - len(shown)),
        _rule(more, layout.columns),
        *layout.bottom,
    ]


def farewell_lines(desk: Desk) -> list[str]:
    return [tally(desk.overview), *step_lines([(["learn"], _("go on from here"))])]
