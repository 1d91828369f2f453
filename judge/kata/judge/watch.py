"""Judges one file again whenever it, its tests or its rules are saved.

Each round has a workbench of its own. A save cancels that workbench, and closing it frees all
that the round held; builds and generated tests carry over in the cache.
"""

import os
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from kata.build.languages import language_by_extension
from kata.files.folder import Folder
from kata.formats import own_tests, plain, saved_tests
from kata.formats.manifest import MANIFEST
from kata.judge import saves
from kata.judge.assignments import Assignment, assignments
from kata.judge.judging import is_practice, judge
from kata.judge.results import ProblemReport
from kata.judge.workbench import Workbench
from kata.problem import Checker
from kata.problem.katas import Kata
from kata.problem.overrides import Overrides
from kata.problem.scoring import FAILURES, Verdict
from kata.text.facts import CancelledError, Facts, KataError, fact, fact_of


class Started(Struct, frozen=True):
    pass


class Judged(Struct, frozen=True):
    entry: ProblemReport
    still_failing: bool  # only the case that failed last time was run
    is_practice: bool = False  # it counts as an attempt at a kata
    machine_notes: Facts = ()


class Noted(Struct, frozen=True):
    notes: Facts


class Waiting(Struct, frozen=True):
    pass


RoundEvent = Started | Judged | Noted | Waiting
Extra = TypeVar("Extra")


def not_judged(error: KataError | OSError) -> Noted:
    return Noted((fact("not_judged", "Not judged. {cause}", cause=fact_of(error)),))


def _files_behind(work: Assignment) -> Iterator[str]:
    """What the tests and the rules are read from, or would be if it were there."""
    problem, source = work.problem, work.solutions[0].source
    interactor = problem.task.interactor
    helpers = (each.source for each in (problem.check, interactor) if isinstance(each, Checker))
    files = [*helpers, *(problem.grader.sources if problem.grader else ())]
    files += [source.with_name(MANIFEST)]
    folders = [saved_tests.folder_of(problem), saved_tests.folder_of_path(source)]
    folders += [own_tests.folder_of(source), *map(source.with_name, plain.TEST_FOLDERS)]
    if isinstance(problem, Kata):
        files += [problem.folder / MANIFEST]
        folders += [problem.authoring.testdata]
    elif os.path.isdir(problem.location):
        files += [problem.location.absolute().parent / MANIFEST]
        folders += [problem.location]
    elif problem.location != source:
        files += [problem.location]
    yield from map(str, files)
    for folder in filter(os.path.isdir, dict.fromkeys(map(Path.absolute, folders))):
        with suppress(KataError):
            # The user's other sources may lie among the tests, and so may their programs.
            found = (
                path for path in Folder(folder).handwritten() if not language_by_extension(path)
            )
            yield from (str(path) for path in found if path.suffix or not os.access(path, os.X_OK))


class Watch(Generic[Extra]):
    """Bad arguments raise KataError here, at the start. Later trouble only ends its round."""

    def __init__(
        self,
        new_bench: Callable[[], Workbench],
        words: Sequence[str],
        overrides: Overrides,
        command: Sequence[str],
        follow_up: Callable[[Workbench, Judged], Iterator[Extra]],
    ) -> None:
        """`follow_up` gives the events that come after a verdict, unless a save comes first."""
        self._follow_up = follow_up
        self._new_bench = new_bench
        self._words = words
        self._overrides = overrides
        self._command = command
        self._unpacked = ExitStack()  # owns the files of a zip
        self._saved = threading.Event()
        self._lock = threading.Lock()
        self._running: Workbench | None = None
        self._last_failure: str | None = None
        self._open()
        self.source = self._work.solutions[0].source

    def _open(self) -> None:
        with ExitStack() as stack:
            bench = stack.enter_context(self._new_bench())
            (work,) = assignments(bench, self._words, self._overrides)
            with self._lock:
                self._work = work
                self._read = self._seen = saves.stamps(_files_behind(work))
            self._unpacked.close()
            self._unpacked = stack.pop_all()

    def _has_changed(self) -> bool:
        """Whether the tests or the rules have, since the last look."""
        with self._lock:
            before, self._seen = self._seen, saves.stamps(_files_behind(self._work))
            return self._seen != before

    def _assignment(self) -> Assignment:
        """Read afresh for every round. Only a zip is not, until it changes, since that is slow."""
        if self._work.problem.container != "zip" or self._seen != self._read:
            self._open()
        return self._work

    def restart(self) -> None:
        """Gives up the round and starts another. Any thread may call this."""
        with self._lock:
            self._saved.set()
            if self._running:
                self._running.sandboxes.cancel()

    def _judge(self, bench: Workbench, work: Assignment) -> ProblemReport:
        (entry,) = judge(bench, [work], self._command)
        return entry

    def _verdict(self, bench: Workbench, work: Assignment) -> Judged:
        labels = [case.id for case in work.problem.cases]
        if self._last_failure in labels and len(labels) > 1:
            alone = Overrides(cases=(self._last_failure,)).apply(work.problem)
            entry = self._judge(bench, replace(work, problem=alone))
            if entry.results[0].verdict in FAILURES:
                return Judged(entry, still_failing=True)
            if entry.results[0].verdict is Verdict.CE:
                return Judged(entry, False, is_practice(entry, self._overrides, bench.options))
        entry = self._judge(bench, work)
        (result,) = entry.results
        failure = result.failure if result.verdict in FAILURES else None
        self._last_failure = failure.case.id if failure else None
        return Judged(entry, False, is_practice(entry, self._overrides, bench.options))

    def _round(self, bench: Workbench) -> Iterator[Judged | Extra]:
        judged = self._verdict(bench, self._assignment())
        yield replace(judged, machine_notes=bench.notes)
        for event in self._follow_up(bench, judged):
            if not self._saved.is_set():
                yield event

    def events(
        self, waits: Callable[[], bool] = lambda: False
    ) -> Generator[RoundEvent | Extra, None, None]:
        """Never ends; close it to stop watching. If it `waits`, it begins with the first save."""
        with ExitStack() as stack:
            stack.callback(lambda: self._unpacked.close())
            # Never cancelled, unlike those of the rounds.
            lookout = stack.enter_context(self._new_bench())
            stack.enter_context(
                saves.watching(lookout, self.source, self.restart, self._has_changed)
            )
            if waits():
                self._saved.wait()
            while True:
                with self._lock:
                    self._saved.clear()
                    self._running = None
                yield Started()
                try:
                    with self._new_bench() as bench:
                        self._running = bench
                        if not self._saved.is_set():
                            yield from self._round(bench)
                except CancelledError:
                    pass
                except (KataError, OSError) as error:
                    yield not_judged(error)
                if not self._saved.is_set():
                    yield Waiting()
                self._saved.wait()
