"""The arithmetic that gets from the runs of a comparison to its figures."""

import math
from collections.abc import Sequence
from functools import cmp_to_key
from itertools import pairwise
from statistics import median

from msgspec.structs import replace

from kata.compare.results import ContestStep, Reach, Speedup, Standing, Timing
from kata.judge.results import CaseResult


def timings_of(
    steps: Sequence[ContestStep], runs: Sequence[Sequence[CaseResult]], startup_ms: float
) -> list[Timing]:
    timings: list[Timing] = []
    for step, results in zip(steps, runs, strict=False):
        cpu_ms = round(median(result.cpu_ms for result in results), 2)
        is_work = cpu_ms > startup_ms
        grows = step.size is not None and is_work and timings and timings[-1].kind == "measured"
        timing = Timing(
            kind="measured" if is_work else "startup",
            cpu_ms=cpu_ms,
            wall_ms=round(median(result.wall_ms for result in results), 2),
            memory_kib=max(result.memory_kib for result in results),
            runs=len(results),
            growth=round(cpu_ms / timings[-1].cpu_ms, 2) if grows else None,
        )
        timings.append(timing)
    return timings


def next_estimate(steps: Sequence[ContestStep], timings: Sequence[Timing]) -> Timing | None:
    """Repeats the last growth factor, or follows a power law where the sizes are uneven."""
    done = len(timings)
    growth = timings[-1].growth if 0 < done < len(steps) else None
    if growth is None:
        return None
    before, last, coming = (step.size or 0 for step in steps[done - 2 : done + 1])
    growth = max(growth, 1)
    if coming - last != last - before and before > 0:
        growth **= math.log(coming / last) / math.log(last / before)
    return Timing("estimated", round(timings[-1].cpu_ms * growth, 2), growth=round(growth, 2))


def with_estimates(steps: Sequence[ContestStep], measured: Sequence[Timing]) -> list[Timing]:
    """Looks one step ahead, and further only to find where the time limit is passed."""
    timings = list(measured)
    while estimate := next_estimate(steps, timings):
        timings.append(estimate)
        if estimate.cpu_ms > steps[len(timings) - 1].limit_ms:
            break
    return timings


def reach_of(steps: Sequence[ContestStep], timings: Sequence[Timing]) -> Reach:
    within: list[ContestStep] = []
    beyond: list[Timing] = []
    for step, timing in zip(steps, timings, strict=False):
        if timing.kind == "failed" or timing.cpu_ms > step.limit_ms:
            beyond.append(timing)
        elif timing.kind != "stopped":
            within.append(step)
    size = within[-1].size if within else None
    if steps[0].size is None:
        is_known = len(within) + len(beyond) == len(steps)
        return Reach(None, len(within), "measured" if is_known else "at_least")
    if any(timing.kind == "estimated" for timing in timings[: len(within) + 1]):
        return Reach(size, len(within), "estimated")
    return Reach(size, len(within), "measured" if beyond else "at_least")


def _counted(steps: Sequence[ContestStep], shared: int) -> slice:
    """Of the steps that two solutions share: the largest size, or all the cases."""
    return slice(0 if steps[0].size is None else shared - 1, shared)


def _speedup(steps: Sequence[ContestStep], slow: Standing, fast: Standing) -> Speedup | None:
    """At the largest size that both finished. Start-up alone is no ground for a ratio."""
    shared = min(len(slow.finished), len(fast.finished))
    if not shared:
        return None
    counted = _counted(steps, shared)
    theirs, ours = slow.finished[counted], fast.finished[counted]
    if all(timing.kind == "startup" for timing in theirs):
        return None
    factor = sum(t.cpu_ms for t in theirs) / max(sum(t.cpu_ms for t in ours), 0.01)
    at_least = all(timing.kind == "startup" for timing in ours)
    return Speedup(slow.solution.name, round(factor, 2), steps[shared - 1].size, at_least)


def ranked(steps: Sequence[ContestStep], standings: Sequence[Standing]) -> list[Standing]:
    """From the slowest to the fastest, with speed-ups. A fast wrong answer earns none."""

    def lead(one: Standing, other: Standing) -> int:
        if one.outlasts(other) or other.outlasts(one):
            return 1 if one.outlasts(other) else -1
        counted = _counted(steps, min(len(one.finished), len(other.finished)))
        ours, theirs = (sum(t.cpu_ms for t in each.finished[counted]) for each in (one, other))
        return (ours < theirs) - (theirs < ours)

    sound = [each for each in standings if not each.fault]
    timed = sorted((each for each in sound if each.finished), key=cmp_to_key(lead))
    compared = [
        replace(
            fast,
            over_slowest=_speedup(steps, timed[0], fast),
            over_previous=_speedup(steps, previous, fast),
        )
        for previous, fast in pairwise(timed)
    ]
    untimed = [each for each in sound if not each.finished]
    return untimed + timed[:1] + compared + [each for each in standings if each.fault]
