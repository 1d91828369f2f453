"""The course by chapter, with the user's progress and the commands to run next."""

import itertools
from collections.abc import Sequence
from pathlib import Path

from kata.course.progress import KataProgress, Overview
from kata.problem import Group
from kata.problem.katas import Chapter, Kata
from kata.problem.scoring import Verdict
from kata.terminal.styling import (
    SCREEN_WIDTH,
    bold,
    dim,
    flowed,
    note_lines,
    short_name,
    table,
    verdict_style,
    width,
    wrapped,
)
from kata.text.language import _, either, pgettext
from kata.text.safe import clip, visible
from kata.text.shell import path_argument, program_name, shell_line
from kata.text.wording import duration

Suggestion = tuple[list[str], str]  # the words after `kata`, and what they are for


def step_lines(steps: Sequence[Suggestion]) -> list[str]:
    program = program_name()
    rows = [[shell_line([program, *words]), dim(why)] for words, why in steps]
    lines = table(rows)
    fits = all(width(line) <= SCREEN_WIDTH for line in lines)
    return lines if fits else [f"  {command}" for command, _ in rows]


def working_steps(target: str, source: Path | None) -> list[Suggestion]:
    """How to begin on a kata, or go on with it."""
    if source is None:
        return [(["start", target], _("write a starter file"))]
    return [
        (["watch", target, path_argument(source)], _("judge it on every save")),
        (["hint", target], _("get a hint")),
    ]


def reading_step(target: str) -> Suggestion:
    return ["show", target], _("read the statement")


def starter_lines(path: Path, written: bool, target: str) -> list[str]:
    news = _("Wrote {}.") if written else _("{} already exists, and is left as it is.")
    steps = [reading_step(target), *working_steps(target, path)]
    return [visible(news.format(path)), "", *step_lines(steps)]


def title_of(titled: Kata | Chapter) -> str:
    return visible(either(titled.title, titled.title_zh))


def group_cell(group: Group | None) -> str:
    if group is None:
        return dim("-")
    return clip(visible(group.name), 12) + ("*" if group.bonus else "")


def fitted_table(rows: list[list[str]], texts: list[str], right: set[int]) -> list[str]:
    """A table whose last column, `texts`, gets the room that the others leave."""
    taken = sum(2 + max(map(width, column)) for column in zip(*rows, strict=True))
    room = max(SCREEN_WIDTH - taken - 2, 1)
    cells = [dim(clip(visible(text), room)) if text else "" for text in texts]
    return table([[*row, cell] for row, cell in zip(rows, cells, strict=True)], right)


def _course_row(standing: KataProgress) -> list[str]:
    if standing.solved:
        status = verdict_style(Verdict.AC, _("solved"), alarming=False)
    elif standing.tried:
        status = _("tried")
    else:
        status = _("begun") if standing.source else dim("-")
    best = "" if standing.best_ms is None else duration(standing.best_ms)
    furthest = group_cell(standing.furthest_group) if standing.furthest_group else ""
    name = either(standing.problem.id, standing.problem.title_zh)  # commands take either
    return [short_name(name), status, best, furthest]


def _chapter_line(chapter: Chapter | None, number: int) -> str:
    if chapter is None:
        return _("Other katas")
    if chapter.optional:
        return _("{} (optional)").format(title_of(chapter))
    return _("Chapter {}: {}").format(number, title_of(chapter))


def chapter_headings(overview: Overview) -> list[str]:
    """That of each kata's chapter. Without a course file, they are all empty."""
    chapters = [each.problem.lesson.chapter for each in overview.standings]
    numbered = [each for each in dict.fromkeys(chapters) if each and not each.optional]
    return [
        _chapter_line(each, numbered.index(each) + 1 if each in numbered else 0) * any(chapters)
        for each in chapters
    ]


def course_table(overview: Overview, marked: KataProgress | None) -> tuple[list[str], int]:
    """Its lines, and the index of the one that is marked."""
    standings = overview.standings
    rows = [
        list(map(dim, (_("kata"), _("status"), _("best"), pgettext("furthest passed", "group")))),
        *map(_course_row, standings),
    ]
    teaches = [either(s.problem.lesson.teaches, s.problem.lesson.teaches_zh) for s in standings]
    top, *katas = fitted_table(rows, [_("teaches"), *teaches], right={2})
    lines, index = [top], 0
    entries = zip(chapter_headings(overview), standings, katas, strict=True)
    for heading, chapter in itertools.groupby(entries, key=lambda entry: entry[0]):
        lines += map(bold, wrapped(heading))
        for _heading, standing, line in chapter:
            if standing is marked:
                index, line = len(lines), bold(">") + line[1:]
            lines.append(line)
    return lines, index


def tally(overview: Overview) -> str:
    required = overview.required
    return _("{} of {} solved").format(sum(each.solved for each in required), len(required))


def _next_kata(standing: KataProgress) -> list[str]:
    problem = standing.problem
    goal = title_of(problem)
    if standing.solved:
        group = problem.groups[standing.groups_passed]
        goal = _("{}, as far as the group {}").format(goal, group.name)
    steps = [
        (["learn", problem.id], _("do it step by step")),
        reading_step(problem.id),
        *working_steps(problem.id, standing.source),
    ]
    return [*map(bold, wrapped(_("Next: {}").format(goal))), *step_lines(steps)]


def course_lines(overview: Overview) -> list[str]:
    standings, upcoming = overview.standings, overview.next
    counts = [tally(overview)]
    if optional := [each.solved for each in standings if not each.required]:
        counts.append(_("{} of {} optional").format(sum(optional), len(optional)))
    if any(each.furthest_group and each.furthest_group.bonus for each in standings):
        counts.append(dim(_("* bonus group")))
    lines = [*course_table(overview, upcoming)[0], "", *flowed(counts), *note_lines(overview.notes)]
    if upcoming is None:
        race = (["compare", standings[-1].problem.id], _("time the variants against each other"))
        done = bold(_("Every group of every kata is passed."))
        return [*lines, done, *step_lines([race])]
    if overview.finished:
        lines.append(bold(_("You have finished the course. All that is left is optional.")))
    return lines + _next_kata(upcoming)
