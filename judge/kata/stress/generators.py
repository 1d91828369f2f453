"""Which inputs to generate. They depend on the seed alone, even if a generator reads the clock."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

from msgspec.structs import replace

from kata.build.languages import language_of
from kata.judge.workbench import Workbench
from kata.problem import Recipe
from kata.run.program import Program
from kata.stress.request import Helpers, StressRequest
from kata.text.facts import KataError

_SEEDED_CLOCK = Path(__file__).with_name("seeded_clock.c")
# Runs the script that is its first argument, with the same clock and with `random` seeded.
_PYTHON_START = """\
import itertools, os, random, sys, time
seed = int(os.environ["KATA_SEED"])
random.seed(seed)
time.time_ns = itertools.count(seed * 10**9 + seed * 7919 % (10**9 // 2), 10**6).__next__
time.time = lambda: time.time_ns() / 1e9
del sys.argv[0]
with open(sys.argv[0], "rb") as file:
    code = compile(file.read(), sys.argv[0], "exec")
sys.modules["__main__"] = main = type(sys)("__main__")
main.__file__ = sys.argv[0]
exec(code, vars(main))
"""
_SEEDS = 1 << 31  # fits the `int` of any generator
_ROUNDS_A_SIZE = 4
_SMALLER_ROUNDS = 200
_SAMPLES = 40


def build_generator(bench: Workbench, source: Path, helpers: Helpers) -> Program:
    folders = helpers.include_folders
    family = language_of(source, None).family if helpers.own_generator else ""
    if family == "gcc":
        with suppress(KataError):  # the plain build then reports the generator's own error
            return bench.build_helper(source, folders, [_SEEDED_CLOCK])
    program = bench.build_helper(source, folders)
    *interpreter, script = program.command
    if family == "python" and script.endswith(program.source_name):
        return replace(program, command=(*interpreter, "-c", _PYTHON_START, script))
    return program


def _sizes(random: Random, smallest: int, largest: int) -> Iterator[int]:
    """Every small size, then steps that grow with the size."""
    size = smallest
    while size < largest:
        yield size
        size += 1 + random.randrange(abs(size) // 8 + 1)
    yield largest


def rounds(seed: int, smallest: int, largest: int) -> Iterator[Recipe]:
    """Sweeps from small to large for ever, so that even a short run sees every size."""
    random = Random(seed)
    while True:
        for size in _sizes(random, smallest, largest):
            for _ in range(_ROUNDS_A_SIZE):
                yield Recipe(random.randrange(_SEEDS), size)


def samples(request: StressRequest) -> Iterator[Recipe]:
    """The first rounds, which show what the generator's inputs are like."""
    return itertools.islice(rounds(request.options.seed, *request.sizes), _SAMPLES)


def smaller_than(failed: Recipe, smallest: int) -> list[Recipe]:
    """A closer look at the sizes that the sweep passed quickly, the smallest first."""
    random = Random(failed.seed)
    sizes = list(_sizes(random, smallest, failed.size))[:-1]
    return [
        Recipe(seed, size)
        for size in sizes
        for seed in (failed.seed, *random.sample(range(_SEEDS), _SMALLER_ROUNDS // len(sizes)))
    ]


def filled_in(arguments: tuple[str, ...], recipe: Recipe) -> list[str]:
    seed, size = str(recipe.seed), str(recipe.size)
    return [word.replace("{seed}", seed).replace("{size}", size) for word in arguments]
