"""What `kata stress` and `kata forget` were asked to do."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from kata.formats import saved_tests
from kata.formats.saved_tests import Rules
from kata.judge import target
from kata.judge.assignments import assignments, rules_for
from kata.judge.beside import helper_beside, with_solution
from kata.judge.target import split_arguments, user_solutions
from kata.judge.workbench import Workbench
from kata.problem import Batch, Case, Checker, Comparison, Interactive, Problem, Solution
from kata.problem.katas import Kata
from kata.problem.overrides import Overrides
from kata.text.facts import KataError, refusal

DEFAULT_ARGUMENTS = ("{seed}", "{size}")
DEFAULT_SIZES = (1, 10)


class StressOptions(Struct, frozen=True):
    """As they were typed. They win over the problem's own."""

    generator: Path | None
    reference: Path | None
    validator: Path | None
    arguments: tuple[str, ...]  # the generator's
    case: str | None
    seed: int
    rounds: int | None
    time_budget: float | None
    max_size: int | None
    no_shrink: bool


class Helpers(Struct, frozen=True):
    generator: Path | None  # None where a test that already fails is shrunk
    reference: Path | None
    validator: Path | None
    include_folders: tuple[Path, ...]
    own_generator: bool  # the user's, as opposed to a kata's
    own_reference: bool
    found: tuple[Path, ...]  # those that nobody named, but that lie beside the solution


class StressRequest(Struct, frozen=True):
    options: StressOptions
    target: str  # as it was typed; empty if it was not
    problem: Problem
    solution: Solution
    helpers: Helpers
    sizes: tuple[int, int]
    cases: tuple[Case, ...]  # the first of these that fails is shrunk, with no search
    rules: Rules

    @property
    def checks_answers(self) -> bool:
        return bool(self.helpers.reference) or _interactor_decides(self.problem)


def _interactor_decides(problem: Problem) -> bool:
    """A testlib interactor may leave the verdict to a checker, which wants an answer."""
    interactor = problem.task.interactor
    has_checker = isinstance(problem.check, Checker)
    return bool(interactor and not (interactor.dialect.leaves_output and has_checker))


def _helpers(problem: Problem, source: Path, given: StressOptions) -> Helpers:
    kata = problem.authoring if isinstance(problem, Kata) else None
    generator, reference, found = given.generator, given.reference, []
    if not (generator or given.case or (kata and kata.generator)):
        found.append(generator := helper_beside(source, "gen", "--generator"))
    # A brute force would ask an interactor too many questions.
    if not (reference or kata or isinstance(problem.task, Interactive)):
        found.append(reference := helper_beside(source, "brute", "--reference"))
    return Helpers(
        generator=None if given.case else generator or (kata.generator if kata else None),
        reference=reference or (kata.reference if kata else None),
        validator=given.validator or (kata.validator if kata else None),
        include_folders=kata.include_folders if kata else (),
        own_generator=bool(generator),
        own_reference=bool(reference),
        found=tuple(filter(None, found)),
    )


def _no_generator(problem: Problem, source: Path) -> KataError:
    if problem.location == source:
        return refusal(
            "no_problem_for_source",
            "{path}: found no problem for it; put a kata's id before it, write gen.* and brute.* "
            "beside it, or give --reference and --generator",
            path=source,
        )
    return refusal(
        "needs_helper",
        "{problem}: stressing it needs gen.* beside the solution or --generator FILE, a program "
        "that takes SEED SIZE and prints one input; brute.* or --reference FILE gives the answers",
        problem=problem.id,
    )


def _rules(problem: Problem, given: Overrides) -> Rules:
    compares = given.mode or given.float_tolerance is not None or given.ignore_case
    checker = given.checker
    return Rules(
        problem.limits if given.seconds or given.memory_mib or given.output_mib else None,
        problem.check if compares and isinstance(problem.check, Comparison) else None,
        (checker.source.absolute().as_uri(), checker.protocol) if checker else None,
        given.task.files if isinstance(given.task, Batch) else None,
        isinstance(problem.task, Interactive),
    )


def _target_and_solution(words: Sequence[str]) -> tuple[str | None, Solution]:
    if len(words) == 1 and not Path(words[0]).is_file():
        raise refusal(
            "no_such_source",
            "{name}: no such source file; the usage is `kata stress [TARGET] SOURCE`",
            name=words[0],
        )
    typed, sources = (None, [Path(words[0])]) if len(words) == 1 else split_arguments(words)
    if len(sources) != 1:
        raise refusal(
            "one_source",
            "{name}: one source file at a time; the usage is `kata stress [TARGET] SOURCE`",
            name=words[-1],
        )
    return typed, user_solutions(sources)[0]


def request(
    bench: Workbench, words: Sequence[str], given: StressOptions, overrides: Overrides
) -> StressRequest:
    named = filter(None, (given.generator, given.reference, given.validator))
    words = with_solution(words, [*named, *overrides.programs])
    typed, solution = _target_and_solution(words)
    source = solution.source
    cases: tuple[Case, ...] = ()
    if given.case:
        problem = assignments(bench, words, overrides)[0].problem
        cases = tuple(replace(overrides, cases=(given.case,)).apply(problem).cases)
        # The smaller inputs are judged by the rules of the test that they come from.
        problem = replace(
            problem, limits=problem.limits_of(cases[0]), check=problem.check_of(cases[0])
        )
    else:
        problem = rules_for(bench, typed, source, overrides)
        if typed is None and given.generator and given.reference:
            # The file may move on to another problem, so its tests are saved for the file itself.
            rules = {name: getattr(problem, name) for name in Problem.__struct_fields__}
            problem = replace(Problem(**rules), id=source.name, location=source, groups=())
    helpers = _helpers(problem, source, given)
    if not (cases or helpers.generator):
        raise _no_generator(problem, source)
    smallest, largest = (
        problem.authoring.stress_sizes if isinstance(problem, Kata) else DEFAULT_SIZES
    )
    largest = given.max_size or largest
    sizes = (min(smallest, largest), largest)
    return StressRequest(
        given, typed or "", problem, solution, helpers, sizes, cases, _rules(problem, overrides)
    )


def forget(name: str) -> int:
    """`name` is a target or a source file, which need not exist any more."""
    if target.names_kata(name):
        folder = saved_tests.folder_of(target.open_kata(name))
    else:
        folder = saved_tests.folder_of_path(target.folder_of(name))
    return saved_tests.forget(folder)
