"""What every command that runs programs needs, set up once and tidied away at the end."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from kata.build.builder import Builder, grader_for_reference, snapshot, solution_spec
from kata.build.tools import CompileError, Tools, main_cause
from kata.files.cache import Cache
from kata.problem import Problem
from kata.run.program import BuildOptions, BuildSpec, Program, Tier
from kata.run.sandboxes import Sandboxes
from kata.text.facts import Facts, Notify, refusal

# More cases at once would share caches and memory enough to slow each other down.
_MOST_DEFAULT_JOBS = 8

Item = TypeVar("Item")
Done = TypeVar("Done")


class Workbench:
    def __init__(
        self,
        options: BuildOptions | None = None,
        jobs: int | None = None,
        tier: Tier | None = None,
        notify: Notify = lambda _: None,
    ) -> None:
        self.options = options or BuildOptions()  # for the solutions under test
        self.jobs = jobs or min(len(os.sched_getaffinity(0)), _MOST_DEFAULT_JOBS)
        self.notify = notify
        self.cache = Cache()
        self.sandboxes = Sandboxes(self.cache, tier)
        self.builder = Builder(self.cache, Tools(self.cache, self.sandboxes), notify)

    def __enter__(self) -> "Workbench":
        return self

    def __exit__(self, *_: object) -> None:
        self.sandboxes.close()
        self.cache.close()

    @property
    def notes(self) -> Facts:
        """What the user should know about this machine."""
        return self.cache.notes + self.sandboxes.notes + self.builder.tools.notes

    def build_helper(
        self, source: Path, include_folders: Sequence[Path] = (), linked: Sequence[Path] = ()
    ) -> Program:
        """For a checker, generator or validator, whose failure is no verdict on a solution."""
        options = self.options.for_others(*include_folders)
        if (main := snapshot(source)).text.startswith(b"\x7fELF"):
            return self.builder.ready_made(source)
        return self._helper(BuildSpec(main, options, tuple(map(snapshot, linked))))

    def build_reference(
        self, problem: Problem, source: Path, include_folders: Sequence[Path] = ()
    ) -> Program:
        """A helper too, but one that is written as a solution of the problem."""
        lenient = replace(problem, memory_counts="touched")
        if problem.solutions_standard and any(source == each.source for each in problem.solutions):
            # Just as when it is judged, so that one build serves.
            lenient, include_folders = replace(lenient, standard=problem.solutions_standard), ()
        options = self.options.for_others(*include_folders).for_problem(lenient)
        return self._helper(solution_spec(source, options, grader_for_reference(problem, source)))

    def _helper(self, spec: BuildSpec) -> Program:
        try:
            return self.builder.build(spec)
        except CompileError as error:
            raise refusal(
                "helper_does_not_compile",
                "{path} does not compile: {cause}",
                path=str(spec.source.path),
                cause=main_cause(error),
            ) from error

    def in_parallel(
        self, work: Callable[[Item], Done], items: Iterable[Item], jobs: int | None = None
    ) -> Iterator[Done]:
        """Like `map`. An error or Ctrl-C cancels the whole workbench, so threads stop at once."""
        if (jobs or self.jobs) == 1:
            yield from map(work, items)
            return
        from concurrent.futures import ThreadPoolExecutor  # it brings in logging, which is slow

        with ThreadPoolExecutor(jobs or self.jobs) as pool:
            try:
                yield from pool.map(work, items)
            except BaseException:
                self.sandboxes.cancel()
                pool.shutdown(cancel_futures=True)
                raise
