"""Runs small cases in series, since asking the runner for each would cost more than the run."""

import os
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from kata.files.encoding import is_clean
from kata.problem import Batch, Case, Problem
from kata.run.files import in_memory, sealed_bytes
from kata.run.program import Execution, output_bytes
from kata.run.runner import Run, Runner

LONGEST = 48  # a packet carries only so many descriptors
_SMALL_BYTES = 1 << 14


class Ran(Struct, frozen=True):
    execution: Execution
    output: bytes
    answer: bytes


def _small_file(path: Path | None) -> bytes:
    """Empty if it needs any care, which a case gets when it runs alone."""
    try:
        descriptor = os.open(path or "", os.O_RDONLY | os.O_NONBLOCK)
        try:
            data = os.read(descriptor, _SMALL_BYTES)
        finally:
            os.close(descriptor)
    except OSError:
        return b""
    return data if len(data) < _SMALL_BYTES else b""


def suits(problem: Problem) -> bool:
    has_token = problem.grader and problem.grader.token
    return problem.task == Batch() and problem.grace == 1 and not (problem.encoding or has_token)


def run(runner: Runner, problem: Problem, cases: Sequence[Case]) -> list[Ran]:
    """The runs of as many of the first cases as are small and quick, which may be none."""
    limits = problem.limits_of(cases[0])
    inputs: list[tuple[int, int]] = []
    answers = []
    try:
        for case in cases:
            is_pinned = case.input_sha256 or case.answer_sha256
            if is_pinned or case.files or case.limits != cases[0].limits:
                break
            test, answer = _small_file(case.input), _small_file(case.answer)
            if not (test and answer and is_clean(test)):
                break
            inputs.append((sealed_bytes(test), output_bytes(limits, len(answer))))
            answers.append(answer)
        if not inputs:
            return []
        with in_memory() as file:
            sink = file.fileno()
            executions = runner.run_series(
                Run(limits=limits, stdin=inputs[0][0], sink=sink), inputs
            )
            outputs = os.pread(sink, os.fstat(sink).st_size, 0)
    finally:
        for stdin, _ in inputs:
            os.close(stdin)
    runs, start = [], 0
    for execution, answer in zip(executions, answers, strict=False):
        runs.append(Ran(execution, outputs[start : start + execution.output_bytes], answer))
        start += execution.output_bytes
    return runs
