"""What follows an AC: the good news, its place among the variants, and where to go on."""

from kata.course.placement import Entrant, Placement
from kata.course.report.progress import (
    Suggestion,
    fitted_table,
    group_cell,
    step_lines,
    tally,
    title_of,
)
from kata.terminal.styling import banner, bold, dim, flowed, note_lines, short_name, wrapped
from kata.text.facts import Fact
from kata.text.language import _, either, pgettext
from kata.text.wording import duration, joined


def _good_news(placement: Placement) -> list[str]:
    parts = [banner(_("You have solved {}!").format(title_of(placement.problem)), good=True)]
    return flowed([*parts, tally(placement.overview)] if placement.overview else parts)


def _entrant_row(placement: Placement, entrant: Entrant) -> list[str]:
    passed = placement.problem.groups[: entrant.reach.groups_passed]
    return [
        bold(_("yours")) if entrant is placement.own else short_name(entrant.solution.name),
        group_cell(passed[-1] if passed else None),
        duration(entrant.reach.cpu_ms) if passed else "",
    ]


def _comparison(placement: Placement) -> list[str]:
    if not placement.same_language:
        return wrapped(_("The variants are in another language, so times are not compared."))
    if not (placement.ahead or placement.behind):
        names = joined(each.solution.name for each in placement.level)
        return wrapped(_("On these tests, yours does as well as {}.").format(names))
    entrants = placement.entrants
    rows = [list(map(dim, (_("variant"), pgettext("furthest passed", "group"), _("slowest"))))]
    rows += [_entrant_row(placement, each) for each in entrants]
    ideas = [_("idea"), *(either(e.solution.summary, e.solution.summary_zh) for e in entrants)]
    sides = {
        _("ahead of {}"): placement.behind,
        _("too close to {} to tell apart"): placement.level,
    }
    parts = [
        phrase.format(joined(each.solution.name for each in side))
        for phrase, side in sides.items()
        if side
    ]
    position = _("Yours is {}.").format(_("; ").join(parts)) if parts else ""
    return ["", *fitted_table(rows, ideas, right={2}), "", *wrapped(position)]


def _advice(placement: Placement, better: Entrant) -> str:
    own, name, theirs = placement.own.reach, better.solution.name, better.reach
    if theirs.groups_passed > own.groups_passed:
        group = placement.problem.groups[theirs.groups_passed - 1]
        return _("If you want more: {} also passes the bonus group {}.").format(name, group.name)
    times = duration(theirs.cpu_ms), duration(own.cpu_ms)
    return _("If you want more: {} takes {} to your {}.").format(name, *times)


def standing_lines(placement: Placement) -> list[str]:
    better = placement.worth_reading
    advice = wrapped(_advice(placement, better)) if better else []
    if better and placement.flushes_often:
        tip = _("But first write '\\n' for `endl`, which is slow on an output this long.")
        advice += wrapped(tip)
    return [*_good_news(placement), *_comparison(placement), *advice]


def _steps(placement: Placement) -> list[Suggestion]:
    show = ["show", placement.problem.id]
    steps = [([*show, "--editorial"], _("read how each variant works"))]
    if better := placement.worth_reading:
        steps.insert(0, ([*show, "--solution", better.solution.name], _("read it")))
    upcoming = placement.overview and placement.overview.next
    if upcoming and upcoming.problem.id != placement.problem.id:
        return [*steps, (["show", upcoming.problem.id], _("go on to the next kata"))]
    return [*steps, (["list"], _("see the course"))]


def placement_lines(placement: Placement | Fact) -> list[str]:
    if isinstance(placement, Fact):
        return note_lines([placement])
    return standing_lines(placement) + step_lines(_steps(placement))
