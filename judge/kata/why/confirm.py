"""An edit can pass by luck. So it is built as any program is, and must then pass every case,
run clean under sanitizers, and agree with the reference on new inputs."""

import math
from collections.abc import Collection, Iterable, Mapping
from contextlib import nullcontext, suppress
from typing import NamedTuple

from kata.build.tools import CompileError
from kata.judge.explain import sanitizer
from kata.problem import MIB
from kata.problem.scoring import Verdict
from kata.text.findings import Fault
from kata.why.lab import BRIEF_SECONDS, Lab, Sample, Sampler
from kata.why.results import Mended

# A time-out counts as mended only with room to spare, since times vary from run to run.
_SAFE_SHARE = 0.7
# Sanitizers take long to start, and a test set may have hundreds of cases.
_MOST_SANITIZED = 24


class Caught(NamedTuple):
    """What a sanitizer saw, and on which case."""

    fault: Fault
    sample: Sample


class Refuted(NamedTuple):
    sample: Sample | None = None  # None if it does not compile


class Clean(NamedTuple):
    finished: list[Sample]  # with no report from sanitizers
    wrong: list[Sample]  # those of them that it failed


def spread(samples: list[Sample]) -> list[Sample]:
    """The smallest and the largest, where there are many."""
    by_size, half = sorted(samples, key=lambda each: each.size), _MOST_SANITIZED // 2
    return [*by_size[:half], *by_size[half:][-half:]]


def sanitize(
    lab: Lab, text: bytes, samples: Iterable[Sample], patient: Mapping[Sample, float]
) -> Caught | Clean:
    """Raises CompileError if there are no sanitizers.

    A run is brief, unless `patient` has the seconds that it takes without them. Even those are not
    waited for long, since an unset variable can make a quick run endless in this build.
    """
    program, clean = lab.builds.sanitized(text), Clean([], [])
    has_timed_out = False
    with Sampler(lab, program) as sampler:
        for sample in dict.fromkeys(samples):
            if has_timed_out and sample not in patient:
                continue
            seconds = BRIEF_SECONDS / 2 + 2 * patient.get(sample, 0)
            run = sampler.run(sample, min(seconds, lab.seconds_for(sample)), kept=MIB)
            for fault in sanitizer.diagnose(run.stderr, program)[:1]:
                return Caught(fault, sample)
            if run.verdict is Verdict.TLE:
                has_timed_out = True
            elif run.verdict in (Verdict.AC, Verdict.WA, Verdict.PE, Verdict.PC):
                clean.finished.append(sample)
            if run.verdict not in (Verdict.AC, Verdict.TLE):
                clean.wrong.append(sample)
    return clean


def sanitize_one(lab: Lab, text: bytes, sample: Sample) -> Caught | Clean:
    return sanitize(lab, text, [sample], {sample: math.inf})


def faults_past_overflows(lab: Lab, sample: Sample) -> tuple[Fault, ...]:
    """Of the user's own program, where an overflow would have stopped the run before the next."""
    program = sanitizer.lenient(lab.builds.sanitized(lab.text))
    with Sampler(lab, program) as sampler:
        return sanitizer.diagnose(sampler.run(sample, BRIEF_SECONDS, kept=MIB).stderr, program)


def verdict_of(lab: Lab, text: bytes, sample: Sample) -> Verdict:
    with suppress(CompileError), Sampler(lab, lab.builds.plain(text)) as sampler:
        return sampler.run(sample).verdict
    return Verdict.CE


def _may_be_slow(lab: Lab, sample: Sample, passed: Collection[Sample]) -> bool:
    """Only on a case that was not passed before, and once every wrong one has been mended.

    A search that went wrong early may have been quick on a case that is too large for it.
    """
    wrong = (each for each in lab.failing if lab.verdicts[each] is not Verdict.TLE)
    is_mended = lab.failure in passed and all(
        each in passed or each.dwarfs(passed) for each in wrong
    )
    return is_mended and lab.verdicts.get(sample) is not Verdict.AC


def _judged(lab: Lab, text: bytes) -> dict[Sample, float] | Refuted:
    """The cases that it passes before any that is too slow, with the seconds of each."""
    try:
        program = lab.builds.plain(text)
    except CompileError:
        return Refuted()
    passed: dict[Sample, float] = {}
    with Sampler(lab, program) as sampler:
        for sample in lab.samples:
            run = sampler.run(sample)
            if run.verdict is Verdict.TLE and _may_be_slow(lab, sample, passed):
                break
            was_slow = lab.verdict is Verdict.TLE and sample == lab.failure
            is_close = was_slow and run.cpu_ms > 1000 * _SAFE_SHARE * lab.seconds_for(sample)
            if run.verdict is not Verdict.AC or is_close:
                return Refuted(sample)
            passed[sample] = run.cpu_ms / 1000
        for sample in lab.fresh_samples or ():
            if sampler.run(sample).verdict is not Verdict.AC:
                return Refuted(sample)
    return passed


def confirm(lab: Lab, text: bytes, sanitizes: bool) -> Mended | Caught | Refuted:
    with lab.building_ahead(lambda builds: builds.sanitized(text)) if sanitizes else nullcontext():
        passed = _judged(lab, text)
    if isinstance(passed, Refuted):
        return passed
    quick = [each for each, seconds in passed.items() if seconds < BRIEF_SECONDS]
    chosen = [*lab.failing[:1], *spread(quick)]
    seen: Caught | Clean = Clean([], [])
    if sanitizes:
        with suppress(CompileError):
            seen = sanitize(lab, text, chosen, passed)
    if isinstance(seen, Caught):
        return seen
    if seen.wrong:
        return Refuted(seen.wrong[0])
    is_slow, fresh = len(passed) < len(lab.samples), lab.fresh_samples
    return Mended(len(passed), is_slow, len(seen.finished), len(fresh or ()), fresh is not None)
