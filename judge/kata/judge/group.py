"""Runs the cases of a group in parallel, and reports just what a serial run would."""

import threading
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import ExitStack

from msgspec.structs import replace

from kata.judge import schedule, series
from kata.judge.case import CaseJudge
from kata.judge.results import CaseResult
from kata.judge.workbench import Workbench
from kata.problem import Case, Group, Problem
from kata.problem.scoring import Verdict
from kata.run.program import Program
from kata.text.facts import CancelledError

_QUICK_CPU_MS = 10


class GroupJudge:
    """Up to `jobs` case judges for one program."""

    def __init__(self, bench: Workbench, problem: Problem, program: Program, jobs: int) -> None:
        self.bench = bench
        self.problem = problem
        self.jobs = jobs
        self.idle: list[CaseJudge] = []
        self._program = program
        self._stack = ExitStack()

    def __enter__(self) -> "GroupJudge":
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def judge(self) -> CaseJudge:
        try:
            return self.idle.pop()
        except IndexError:
            return self._stack.enter_context(CaseJudge(self.bench, self.problem, self._program))

    def run(
        self, group: Group, on_case: Callable[[Case], None], settled: Mapping[str, CaseResult]
    ) -> list[CaseResult]:
        """`settled` are results, by their cases' ids, that stand without another run."""
        return _GroupRun(self, group, on_case).run(settled)


class _GroupRun:
    """Workers take the cases in order. A case that ends the group calls off those after it."""

    def __init__(self, judges: GroupJudge, group: Group, on_case: Callable[[Case], None]) -> None:
        self._judges = judges
        self._group = group
        self._on_case = on_case
        self._lock = threading.Lock()
        self._waiting = list(range(len(group.cases)))  # in order
        self._end = len(group.cases)
        self._running: dict[CaseJudge, int] = {}  # the first of the cases that each has taken
        self._results: dict[int, CaseResult] = {}
        self._kept: dict[Verdict, int] = {}  # the first case of each verdict keeps its output

    def run(self, settled: Mapping[str, CaseResult]) -> list[CaseResult]:
        for index, case in enumerate(self._group.cases if settled else ()):
            if index < self._end and (result := settled.get(case.id)):
                self._waiting.remove(index)
                self._results[index] = result
                if schedule.ends_group(self._group, result.verdict):
                    self._end = index + 1
        workers = min(self._judges.jobs, self._end)
        list(self._judges.bench.in_parallel(lambda _: self._work(), range(workers), workers))
        return [self._results[index] for index in range(self._end)]

    def _work(self) -> None:
        judges = self._judges
        judge = judges.judge()
        streak = 0  # of quick passes, which promise more of the same
        while taken := self._take(judge, streak // 2):
            cases = [self._group.cases[index] for index in taken]
            self._on_case(cases[0])
            try:
                for number, result in enumerate(judge.judge_first(cases)):
                    if number:
                        self._on_case(cases[number])
                    self._record(taken.popleft(), result, judge)
                    is_quick = result.verdict is Verdict.AC and result.cpu_ms < _QUICK_CPU_MS
                    streak = streak + 1 if is_quick else 0
                    if taken and taken[0] >= self._end:
                        break
            except CancelledError:
                if taken[0] < self._end:
                    raise
            with self._lock:
                self._waiting = sorted([*taken, *self._waiting]) if taken else self._waiting
                if self._running.pop(judge) >= self._end:
                    return  # it was called off, which leaves its judge unusable
        judges.idle.append(judge)

    def _take(self, judge: CaseJudge, wanted: int) -> deque[int]:
        with self._lock:
            # Enough is left for the other workers, in case the last cases are the slow ones.
            share = len(self._waiting) // (2 * self._judges.jobs - 1)
            count = max(min(wanted, share, series.LONGEST), 1)
            taken = deque(index for index in self._waiting[:count] if index < self._end)
            del self._waiting[:count]
            if taken:
                self._running[judge] = taken[0]
            return taken

    def _record(self, index: int, result: CaseResult, judge: CaseJudge) -> None:
        with self._lock:
            if index >= self._end:
                return
            worth_keeping = result.verdict not in (Verdict.AC, Verdict.OLE, Verdict.JE)
            if worth_keeping and index < self._kept.get(result.verdict, self._end):
                self._kept[result.verdict] = index
                result = replace(result, output=judge.take_output())
            self._results[index] = result
            if schedule.ends_group(self._group, result.verdict):
                self._end = index + 1
                for other, first in self._running.items():
                    if first > index:
                        other.cancel()
