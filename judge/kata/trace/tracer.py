"""Builds a traced copy of a program, and runs it confined like any other."""

import os
import re
from contextlib import ExitStack, suppress
from io import FileIO
from typing import Any

import msgspec
from msgspec.structs import replace

from kata.build.builder import snapshot
from kata.build.family import Family
from kata.build.gcc import Gcc
from kata.build.languages import language_of
from kata.build.tools import CompileError
from kata.judge.case import CaseJudge
from kata.judge.workbench import Workbench
from kata.problem import Batch, Case, Problem
from kata.run.files import clean_copy, in_memory
from kata.run.program import BuildOptions, BuildSpec, Execution, Program, Snapshot
from kata.text.facts import refusal
from kata.trace.plan import Plan
from kata.trace.python.runtime import OUTPUT_VARIABLE, RECORD_NAME
from kata.trace.record import Record
from kata.trace.results import Trace
from kata.trace.tree import read_trace

_OUTPUT_MIB = 64  # it bounds every file, and so must leave room for the record
_LEAST_OUTPUT_MIB = 8
_MOST_SOURCE_KIB = 256
_OPENING = rb"""\b(?:(?:f|fre)?open|([io])fstream \w+) ?\( ?["'](\w[\w.-]*)["'](?: ?, ?["'](\w))?"""


def require_traceable(spec: BuildSpec) -> None:
    language = language_of(spec.source.path, spec.options.language)
    if language.family not in ("gcc", "python"):
        raise refusal(
            "trace_language",
            "{path} is in {language}; only C++, C and Python can be traced",
            path=spec.source.path,
            language=language.name,
        )
    if len(spec.source.text) > _MOST_SOURCE_KIB * 1024:
        raise refusal(
            "trace_size",
            "{path} is too long to trace; the limit is {limit} KiB",
            path=spec.source.path,
            limit=str(_MOST_SOURCE_KIB),
        )


def _files_named_in(text: bytes) -> dict[str, str]:
    """The first that a source opens to read, under "r", and to write, under "w"."""
    found: dict[str, str] = {}
    for stream, name, mode in re.findall(_OPENING, text):
        found.setdefault("w" if stream == b"o" or mode in (b"w", b"a") else "r", name.decode())
    return found


def wrote_file(execution: Execution) -> bool:
    return execution.collected_bytes not in (None, -1)


class Tracer:
    def __init__(self, bench: Workbench, problem: Problem, spec: BuildSpec) -> None:
        """Refuses one that cannot be traced, and also a source that does not compile as it is."""
        self._bench = bench
        # An interactive program can be traced on what its interactor would say.
        self._problem = (
            problem if isinstance(problem.task, Batch) else replace(problem, task=Batch())
        )
        self._spec = spec
        self.has_values = True
        require_traceable(spec)
        family = bench.builder.family(spec)
        try:
            built = self._build_c(family) if isinstance(family, Gcc) else self._build_python(family)
        except (CompileError, SyntaxError, RecursionError) as error:
            raise refusal(
                "trace_build",
                "{path} has a construct that the tracer cannot rewrite",
                path=spec.source.path,
            ) from error
        self._plan, self._program = built
        self._opened = _files_named_in(
            self._program.spec.source.text if isinstance(family, Gcc) else spec.source.text
        )

    def tree(self, case: Case) -> Trace:
        """Under the case's limits, as are the other runs."""
        with in_memory() as output:
            return self.trace(case, output)[0]

    def trace(self, case: Case, output: FileIO) -> tuple[Trace, Execution]:
        record, execution = self._record(case, output)
        try:
            return read_trace(record, self._plan, output.fileno(), wrote_file(execution)), execution
        except (msgspec.DecodeError, LookupError, ValueError) as error:
            raise refusal(
                "trace_damaged",
                "{path} wrote over the record of its trace; `kata judge --sanitize` may show where",
                path=self._spec.source.path,
            ) from error

    def count(self, case: Case) -> int | None:
        """Its calls, or None if it does not run to its end."""
        with in_memory() as output:
            record, run = self._record(case, output)
        calls = sum(function.calls for function in record.functions())
        return calls if run.ended_well else None

    def execute(self, program: Program, case: Case, output: FileIO, **reports: int) -> Execution:
        """`output` gets the file that the program writes or, if there is none, its stdout."""
        limits, names = self._problem.limits_of(case), self._problem.files_of(case)
        output_mib = max(limits.output_mib or _OUTPUT_MIB, _LEAST_OUTPUT_MIB)
        case = replace(case, limits=replace(limits, output_mib=output_mib))
        with ExitStack() as stack:
            judge = stack.enter_context(
                CaseJudge(self._bench, self._problem, program, keeps_output=False)
            )
            written = stack.enter_context(in_memory())
            # It writes straight to stdout, where the tracer can see how far it has got.
            settings: dict[str, Any] = {"stdout": output.fileno(), "reports": reports}
            if name := names.output or self._opened.get("w"):
                settings["collect"] = name, written.fileno()
                settings["environment"] = [f"{OUTPUT_VARIABLE}={name}"]
            # A case is run as it is judged, but the user's own input goes where it is looked for.
            if not case.answer and (name := names.input or self._opened.get("r")):
                test = stack.enter_context(clean_copy(case.input)).fileno()
                settings |= {"stdin": test, "files": {name: test}}
            ended = judge.execute(case, **settings).execution
            if wrote_file(ended):
                os.dup2(written.fileno(), output.fileno(), inheritable=False)
        # It may be killed by the system before the next poll, as when its stack overflows.
        if ended.signal and not ended.stopped_for:
            if ended.memory_kib > limits.memory_mib * 1024:
                return replace(ended, stopped_for="memory")
            if ended.cpu_us > limits.seconds * 1e6:
                return replace(ended, stopped_for="cpu")
        return ended

    def _record(self, case: Case, output: FileIO) -> tuple[Record, Execution]:
        with in_memory() as file:
            execution = self.execute(self._program, case, output, **{RECORD_NAME: file.fileno()})
            file.seek(0)
            return Record(file.readall(), self._plan), execution

    def _build(self, text: bytes, plan: Plan, *linked: Snapshot) -> tuple[Plan, Program]:
        spec = self._spec
        if not plan.functions:
            raise refusal(
                "no_recursion",
                "{path} has no recursive function, so there is no tree to show",
                path=spec.source.path,
            )
        spec = replace(spec, source=replace(spec.source, text=text), linked=spec.linked + linked)
        # The probes may draw warnings that the program does not.
        quiet = ["-w"] * any("error" in flag for flag in spec.options.flags)
        return plan, self._bench.builder.build(spec.with_profile("trace", *quiet))

    def _build_python(self, family: Family) -> tuple[Plan, Program]:
        from kata.trace.python.rewriter import rewrite

        return self._build(*rewrite(family.source_text(), family.name))

    def _build_c(self, family: Gcc) -> tuple[Plan, Program]:
        from kata.syntax import preprocessed
        from kata.syntax.unit import Unit
        from kata.trace.c.rewriter import NATIVE, rewrite

        source = preprocessed.without_renumbering(family.source_text())
        text = preprocessed.own_text(family.preprocessed(source, preprocessed.PREPROCESS_FLAGS))
        is_c = family.name.endswith(".c")
        unit = Unit(preprocessed.with_explicit_int(text) if is_c else text, is_c)
        runtime = self._bench.builder.object_file(
            BuildSpec(
                snapshot(NATIVE / "runtime.cpp"),
                BuildOptions(flags=("-fno-exceptions",)),
                headers=(snapshot(NATIVE / "probes.h"), snapshot(NATIVE / "writer.hpp")),
            )
        )
        with suppress(CompileError):
            return self._build(*rewrite(unit), runtime)
        self.has_values = False
        return self._build(*rewrite(unit, with_values=False), runtime)
