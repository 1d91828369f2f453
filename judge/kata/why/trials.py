"""Quick runs of the candidates, to find the few that deserve a build of their own."""

import re
import signal
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from queue import SimpleQueue
from typing import NamedTuple

from kata.build.tools import CompileError
from kata.problem.scoring import Verdict
from kata.run.program import Program
from kata.text.safe import decode
from kata.why.builds import Builds
from kata.why.edit import applied
from kata.why.edits.output import WrongLine
from kata.why.lab import HEAD_BYTES, Lab, Sample, Sampler, SampleRun
from kata.why.switchboard import Switchboard

Trial = tuple[int, int]  # an edit, and the steps that it may take

MANY_STEPS = 3_000_000  # some 20 ms
BATCH = 12  # trials in one process, whose outputs must fit in the stderr that is kept

_MOST_COMPILES = 6
_MOST_JOBS = 4  # Python could not keep more of them busy
_SECONDS_A_STEP = 1e-7  # ample, so that the count ends a run and not the clock
_NARRATED_BYTES = 1 << 18
_SITE = re.compile(rb"^@site (\d+) (\d+)$", re.MULTILINE)
_STEPS = re.compile(rb"^@steps (\d+)$", re.MULTILINE)
_ENDED = re.compile(rb"(?:\n@steps (\d+)\n)?@ended (\d+) (\d+) (\d+)\n(.*?)\n@next", re.DOTALL)
_BY_SIGNAL: dict[int, Verdict] = {signal.SIGPROF: Verdict.TLE, signal.SIGSEGV: Verdict.RE}


class TrialRun(NamedTuple):
    verdict: Verdict  # TLE if it ran out of steps
    output: bytes
    steps: int
    visits: dict[int, int]  # to each site, if no edit was on

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.AC


def _shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def _layout(text: bytes) -> list[int]:
    return [len(line.split()) for line in text[:2000].strip().splitlines()]


def closeness(run: TrialRun, answer: bytes) -> float:
    """1 for a pass, and otherwise up to 0.8 for an output that looks like the answer."""
    if run.passed:
        return 1
    ours, theirs = run.output[:2000].split(), answer[:2000].split()
    in_place = sum(a == b for a, b in zip(ours, theirs, strict=False)) / max(
        len(ours), len(theirs), 1
    )
    text, wanted = b"".join(ours), b"".join(theirs)
    if len(theirs) == 1 and wanted.isdigit():
        # A number that starts as the answer does is no nearer to it for that.
        pair = (int(text), int(wanted)) if text.isdigit() and len(text + wanted) < 40 else (0, 1)
        share = (min(pair) / max(*pair, 1)) ** 2 / 2
    else:
        share = in_place + _shared_start(text, wanted) / max(len(text), len(wanted), 1)
        share += (_layout(run.output) == _layout(answer)) / 4  # though its values are wrong
    return share * (0.35 if run.verdict in (Verdict.WA, Verdict.PE) else 0.2)


def mismatches(output: bytes, answer: bytes) -> Iterator[WrongLine]:
    ours, theirs = (decode(text[:4000]).split("\n") for text in (output, answer))
    pairs = zip([*ours, ""], theirs, strict=False)
    yield from [pair for pair in pairs if pair[0].rstrip() != pair[1].rstrip()][:1]


class Trials:
    """The one build of a source and its candidates. Raises CompileError if there can be none."""

    def __init__(self, lab: Lab, board: Switchboard) -> None:
        self._lab = lab
        self.code, self.board = board.code, board
        with lab.building_ahead(self._build_unplaced):
            program, jobs = self._built(), min(lab.bench.jobs, _MOST_JOBS)
        self._idle: SimpleQueue[Sampler] = SimpleQueue()
        self._ahead: dict[tuple[Sample, Trial], Future[dict[Trial, TrialRun]]] = {}
        self._verdicts: dict[tuple[Sample, bytes], Verdict] = {}  # of whole outputs
        with ExitStack() as stack:
            for _ in range(jobs):
                self._idle.put(stack.enter_context(Sampler(lab, program)))
            self._helpers = ThreadPoolExecutor(jobs)
            stack.callback(self._helpers.shutdown, cancel_futures=True)
            self._stack = stack.pop_all()

    def _build_unplaced(self, builds: Builds) -> None:
        for edit in self.board.unplaced[:1]:
            builds.plain(applied(self.code, edit))

    def _built(self, attempt: int = 1) -> Program:
        try:
            return self._lab.builds.for_trials(self.board.source(), self._lab.program)
        except CompileError as error:
            if attempt == _MOST_COMPILES or not self.board.drop_refused(error.raw, attempt > 2):
                raise
        return self._built(attempt + 1)

    def __enter__(self) -> "Trials":
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def _seconds(self, sample: Sample, steps: int) -> float:
        return min(0.05 + steps * _SECONDS_A_STEP, 3 * self._lab.seconds_for(sample))

    def _sampled(
        self, sample: Sample, trials: str, seconds: float, kept: int, *more: str
    ) -> SampleRun:
        sampler = self._idle.get()
        try:
            return sampler.run(sample, seconds, f"KATA_TRIAL={trials}", *more, kept=kept)
        finally:
            self._idle.put(sampler)

    def _alone(self, sample: Sample, edit: int, steps: int, kept: int = HEAD_BYTES) -> SampleRun:
        trial, seconds = self.board.trial(edit, steps), self._seconds(sample, steps)
        return self._sampled(sample, trial, seconds, kept)

    def _run(self, sample: Sample, edit: int, steps: int) -> TrialRun:
        verdict, output, stderr, _ = self._alone(sample, edit, steps)
        if verdict in (Verdict.AC, Verdict.WA, Verdict.PE) and len(output) < HEAD_BYTES:
            self._verdicts[sample, output] = verdict
        # A write out of bounds can land on the counter.
        taken = min(int(([b"0", *_STEPS.findall(stderr)])[-1]), steps + 1)
        visits = {int(site): int(count) for site, count in _SITE.findall(stderr)}
        return TrialRun(Verdict.TLE if taken > steps else verdict, output, taken, visits)

    def _in_one_process(
        self, sample: Sample, batch: list[Trial]
    ) -> Iterator[tuple[Trial, TrialRun]]:
        """Those trials whose verdict is plain. Any other needs the judge's eyes on it alone."""
        limits = {each: self._seconds(sample, each[1]) for each in batch}
        trials = "".join(f"{limits[each] * 1e6:.0f} {self.board.trial(*each)};" for each in batch)
        name = self._lab.problem.files_of(sample.case).output or ""
        seconds, kept = sum(limits.values()), BATCH * 2 * HEAD_BYTES
        report = self._sampled(sample, trials, seconds, kept, f"KATA_OUTPUT={name}").stderr
        for found in _ENDED.finditer(report):
            taken, number, status, size = map(int, found.groups(b"0")[:-1])
            output, most_bytes = found[5], sample.most_output(HEAD_BYTES)
            if number >= len(batch) or size > most_bytes or len(output) != min(size, HEAD_BYTES):
                continue
            steps, has_ended = batch[number][1], status == 0 and found[1]
            verdict = self._known(sample, output) if has_ended else _BY_SIGNAL.get(status)
            if taken > steps:
                yield batch[number], TrialRun(Verdict.TLE, output, steps + 1, {})
            elif verdict:
                yield batch[number], TrialRun(verdict, output, taken, {})

    def _known(self, sample: Sample, output: bytes) -> Verdict | None:
        if sample.case.answer is None:
            return Verdict.UNCHECKED
        is_wrong = self._lab.is_plainly_wrong(sample, output)
        return Verdict.WA if is_wrong else self._verdicts.get((sample, output))

    def _run_batch(self, sample: Sample, batch: list[Trial]) -> dict[Trial, TrialRun]:
        runs = dict(self._in_one_process(sample, batch)) if len(batch) > 1 else {}
        return {each: runs.get(each) or self._run(sample, *each) for each in batch}

    def run_ahead(self, sample: Sample, trials: Iterable[Trial]) -> None:
        """Starts runs that `run` is soon to be asked for. Edit 0 must come alone."""
        new = [each for each in trials if (sample, each) not in self._ahead]
        size = BATCH if self._lab.is_literal(sample) else 1
        for batch in (new[start : start + size] for start in range(0, len(new), size)):
            started = self._helpers.submit(self._run_batch, sample, batch)
            self._ahead |= {(sample, each): started for each in batch}

    def run(self, sample: Sample, edit: int = 0, steps: int = MANY_STEPS) -> TrialRun:
        started = self._ahead.get((sample, (edit, steps)))
        return started.result()[edit, steps] if started else self._run(sample, edit, steps)

    def long_output(self, sample: Sample, edit: int) -> bytes:
        return self._alone(sample, edit, 10 * MANY_STEPS, _NARRATED_BYTES).output
