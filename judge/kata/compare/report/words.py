"""A comparison's figures in words, shared by the terminal and the page."""

from kata.compare.results import Basis, Contest, Kind, Speedup, Standing, Timing
from kata.pages.plot import Curve, Plot, spread
from kata.text.language import _, later
from kata.text.wording import count, duration, joined, size

_MOST_PLOTTED = 30
_CLEAR_GAIN = 1.5
_MEASURABLE_GAIN = 1.1
_PREFIXES: dict[Kind, str] = {"estimated": "~", "stopped": ">"}
_KEYS: dict[Kind, str] = {
    "startup": later("(…) mostly process start-up"),
    "estimated": later("~ estimated, not run"),
    "stopped": later("> stopped by the budget"),
}
_BASES: dict[Basis, str] = {
    "test": later("Answers checked against stored tests: {}."),
    "reference": later("Answers checked against the reference: {}."),
    "agreement": later("Answers checked only by agreement between solutions: {}."),
    "nothing": later("Answers NOT checked, for want of an answer or a second solution: {}."),
}


def step_title(contest: Contest) -> str:
    return _("size") if contest.has_sizes else _("case")


def times(factor: float) -> str:
    return f"{factor:.1f}×" if factor < 9.95 else f"{factor:,.0f}×"


def time_text(timing: Timing) -> str:
    if timing.verdict:
        return timing.verdict
    seconds = timing.cpu_ms / 1000
    text = f"{seconds:,.0f} s" if seconds >= 10 else duration(timing.cpu_ms)
    return f"({text})" if timing.kind == "startup" else _PREFIXES.get(timing.kind, "") + text


def growth_text(timing: Timing) -> str:
    return times(timing.growth) if timing.growth and timing.finished else ""


def _speedup_text(speedup: Speedup | None) -> str:
    if speedup is None:
        return "-"
    factor = ("≥" if speedup.at_least else "") + times(speedup.factor)
    return factor if speedup.size is None else _("{} at {}").format(factor, speedup.size)


def _reach_text(contest: Contest, standing: Standing) -> str:
    reach = standing.reach
    prefix = {"measured": "", "at_least": "≥", "estimated": "~"}[reach.kind]
    if not contest.has_sizes:
        return prefix + _("{} of {}").format(reach.steps, len(contest.steps))
    if reach.size is None:
        return "?" if prefix else _("none")
    return f"{prefix}{reach.size}"


def summary_heading(contest: Contest) -> list[str]:
    within = _("size in {:g} s").format(contest.problem.limits.seconds)
    return [
        _("vs slowest"),
        _("vs row above"),
        _("memory"),
        within if contest.has_sizes else _("in limit"),
    ]


def summary_cells(contest: Contest, standing: Standing) -> list[str]:
    if standing.fault:
        return [standing.fault.verdict, "", "", ""]
    peak = max((timing.memory_kib or 0 for timing in standing.finished), default=0)
    return [
        _speedup_text(standing.over_slowest),
        _speedup_text(standing.over_previous),
        size(peak) if peak else "-",
        _reach_text(contest, standing),
    ]


def headline(contest: Contest) -> str:
    """The first clear gain over the row before, or else the fastest against the slowest."""
    gains = [(each, each.over_previous) for each in contest.standings]
    gains = [(each, gain) for each, gain in gains if gain and gain.factor >= _CLEAR_GAIN]
    for standing, gain in gains + [(each, each.over_slowest) for each in contest.standings[::-1]]:
        if gain:
            where = (
                _("On the cases both finished")
                if gain.size is None
                else _("At size {}").format(gain.size)
            )
            factor = (_("at least {}") if gain.at_least else "{}").format(times(gain.factor))
            return _("{0}, {1} is {2} as fast as {3}.").format(
                where, standing.solution.name, factor, gain.over
            )
    timings = [timing for standing in contest.standings for timing in standing.timings]
    if timings and all(timing.kind == "startup" for timing in timings):
        return _("Every time is mostly process start-up: these inputs are too small to compare on.")
    return ""


def fastest(contest: Contest) -> str:
    """Nothing, where the times cannot tell."""
    ranked = [each for each in contest.standings if not each.fault]
    if len(ranked) < 2:
        return ""
    second, best = ranked[-2:]
    gain = best.over_previous
    if best.outlasts(second) or (gain and gain.factor >= _MEASURABLE_GAIN):
        return _("The fastest is {}.").format(best.solution.name)
    if not second.finished or (ranked[0].finished and not best.over_slowest):
        return ""
    return _("The fastest are {} and {}, too close to tell apart.").format(
        best.solution.name, second.solution.name
    )


def summary_key(contest: Contest) -> list[str]:
    """Explains only the marks that appear."""
    ranked = [each for each in contest.standings if not each.fault]
    gains = [gain for each in ranked for gain in (each.over_slowest, each.over_previous) if gain]
    reaches = {each.reach.kind for each in ranked}
    keys = []
    if any(gain.at_least for gain in gains):
        keys.append(
            _("≥ before a ratio: at least, since the faster time is mostly process start-up")
        )
    if "at_least" in reaches:
        keys.append(_("≥ in the last column: at least, since it was not run as far as its limit"))
    if "estimated" in reaches:
        keys.append(_(_KEYS["estimated"]))
    return keys


def key(contest: Contest) -> list[str]:
    """Explains only the marks that appear."""
    timings = [timing for standing in contest.standings for timing in standing.timings]
    parts = []
    if runs := sorted({timing.runs for timing in timings if timing.finished}):
        most = count(runs[-1], "run")
        how_many = _("{} to {}").format(runs[0], most) if len(runs) > 1 else most
        parts.append(_("median CPU time of {}").format(how_many))
    if any(map(growth_text, timings)):
        parts.append(_("× growth over the size before"))
    return parts + [_(text) for kind, text in _KEYS.items() if any(t.kind == kind for t in timings)]


def checks(contest: Contest) -> list[str]:
    sentences = []
    for basis, words in _BASES.items():
        labels = [step.label for step in contest.steps if step.checked_by == basis]
        if labels:
            listed = contest.has_sizes or (basis == "nothing" and len(labels) <= 5)
            which = (
                f"{step_title(contest)} {joined(labels)}" if listed else count(len(labels), "case")
            )
            sentences.append(_(words).format(which))
    return sentences


def budget_text(contest: Contest) -> str:
    return _("{:.1f} of {:g} s budget used").format(contest.spent_seconds, contest.budget_seconds)


def calls_text(standing: Standing, step: int) -> str:
    if step >= len(standing.finished):
        return ""
    calls = standing.timings[step].calls
    return "-" if calls is None else f"{calls:,}"


def calls_key() -> list[str]:
    return [
        _("calls of recursive functions, the same on every machine"),
        _("- not counted: no recursion, another language, or past the budget"),
    ]


def shown_steps(contest: Contest, most: int) -> list[int]:
    """The indices of the steps that were reached, thinned out to `most`."""
    return spread(max(1, *(len(standing.timings) for standing in contest.standings)), most)


def counted_steps(contest: Contest, most: int) -> list[int]:
    """Likewise, of those on which calls could be counted."""
    finished = max(len(standing.finished) for standing in contest.standings)
    return spread(finished if contest.counts_calls else 0, most)


def contest_plot(contest: Contest) -> Plot:
    indices = shown_steps(contest, _MOST_PLOTTED)

    def curve(standing: Standing) -> Curve:
        timings = [standing.timings[index] for index in indices if index < len(standing.timings)]
        return Curve(
            standing.solution.name,
            {x: timing.cpu_ms for x, timing in enumerate(timings) if timing.finished},
            {x: timing.cpu_ms for x, timing in enumerate(timings) if timing.kind == "estimated"},
        )

    curves = [curve(standing) for standing in contest.standings if not standing.fault]
    dashes = _(" (dashed: estimated)") if any(each.estimated for each in curves) else ""
    return Plot(
        title=_("{}: CPU time, log scale").format(contest.problem.id) + dashes,
        step_title=step_title(contest),
        labels=[contest.steps[index].label for index in indices],
        curves=curves,
        limit_ms=contest.problem.limits.seconds * 1000,
    )
