import pytest

from kata.judge.assignments import assignments
from kata.judge.judging import judge
from kata.problem.overrides import Overrides


@pytest.fixture
def why(kata):
    """The JSON of `kata why`, with a budget that no machine runs out of."""
    return lambda *arguments: kata.json("why", *arguments, "--budget", 400)


@pytest.fixture
def sums(kata):
    return kata.tests(
        *[(f"{n}\n", f"Sum: {sum(i * i for i in range(n + 1))}\n") for n in (2, 5, 9)]
    )


@pytest.fixture
def judged(kata, monkeypatch):
    """The problem and the result, from a workbench in this process."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(kata.cache.parent))

    def judge_on(bench, *words):
        work = assignments(bench, [str(kata.folder / each) for each in words], Overrides())
        (entry,) = judge(bench, work, ["kata", "judge"])
        return entry.problem, entry.results[0]

    return judge_on
