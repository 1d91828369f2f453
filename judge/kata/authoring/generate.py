"""Makes a kata's test files afresh, never from the cache, and stores them or their hashes."""

from pathlib import Path

from msgspec import Struct

from kata.files.atomic import publish
from kata.files.cache import sha256_of
from kata.formats.catalogue import MAX_STORED_BYTES, PINS, read_pins
from kata.judge.testdata import Helper, Reference
from kata.judge.workbench import Workbench
from kata.problem import Case
from kata.problem.katas import Kata
from kata.text.facts import Fact, KataError, concerning, fact_of, progress, refusal


class FreshFile(Struct, frozen=True):
    name: str  # GROUP/FILE, under the problem's testdata folder
    fresh: Path
    sha256: str
    maker: str  # the name of the program that printed it
    stored: str | None  # the SHA-256 of the file that is there now
    pinned: str | None

    @property
    def differs(self) -> bool:
        return not {self.stored, self.pinned} <= {self.sha256, None}


class FreshTests(Struct):
    files: list[FreshFile] = []
    invalid: list[Fact] = []  # the validator's complaints
    failures: list[Fact] = []  # why a file could not be made


class Generation(Struct):
    problem: Kata
    written: list[str] = []
    pinned: list[str] = []
    unchanged: list[str] = []
    unpinned: list[str] = []  # pins that belonged to no case
    differing: list[str] = []
    refused: bool = False  # some differ, so nothing was written


def _remake_case(bench: Workbench, kata: Kata, case: Case, made: FreshTests) -> None:
    authoring = kata.authoring

    def add(name: str, fresh: Path, maker: Path, pin: str | None) -> None:
        path = authoring.testdata / name
        stored = sha256_of(path) if path.is_file() else None
        made.files.append(FreshFile(name, fresh, sha256_of(fresh), maker.name, stored, pin))

    test = case.input
    if case.recipe:
        if authoring.generator is None:
            raise refusal(
                "no_generator", "it is listed under [cases], but the problem has no generator"
            )
        test = bench.cache.new_path()
        with Helper(bench, authoring.generator, authoring.include_folders) as generator:
            generator.generate(case.recipe, test)
        add(f"{case.id}.in", test, authoring.generator, case.input_sha256)
    elif case.input_sha256:
        raise refusal("unlisted_pin", "its input is pinned, but it is not listed under [cases]")
    if authoring.validator:
        with Helper(bench, authoring.validator, authoring.include_folders) as validator:
            if complaint := validator.complaint(test):
                made.invalid.append(concerning(f"{case.id}.in", complaint))
                return
    answer = bench.cache.new_path()
    with Reference.of(bench, kata) as reference:
        reference.solve(test, answer)
    add(f"{case.id}.out", answer, authoring.reference, case.answer_sha256)


def remake(bench: Workbench, kata: Kata) -> FreshTests:
    """Generated inputs, and the answer to every valid input."""
    authoring = kata.authoring

    # Errors are returned, because one that is raised would cancel the whole workbench.
    def build(source: Path) -> Fact | None:
        try:
            if source == authoring.reference:
                bench.build_reference(kata, source, authoring.include_folders)
            else:
                bench.build_helper(source, authoring.include_folders)
        except KataError as error:
            return error.fact
        return None

    def make(case: Case) -> FreshTests:
        bench.notify(progress("{problem}: making {name}", problem=kata.id, name=case.id))
        part = FreshTests()
        try:
            _remake_case(bench, kata, case, part)
        except (KataError, OSError) as error:
            part.failures.append(concerning(case.id, fact_of(error)))
        return part

    programs = filter(None, (authoring.reference, authoring.generator, authoring.validator))
    if failures := list(filter(None, bench.in_parallel(build, programs))):
        return FreshTests(failures=failures)
    whole = FreshTests()
    for part in bench.in_parallel(make, kata.cases):
        whole.files += part.files
        whole.invalid += part.invalid
        whole.failures += part.failures
    return whole


def _write_pins(path: Path, pins: dict[str, str]) -> None:
    if not pins:
        path.unlink()
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    publish("".join(f"{pins[name]}  {name}\n" for name in sorted(pins)).encode(), path)


def _store(testdata: Path, files: list[FreshFile], outcome: Generation) -> None:
    pins = {f.name: f.sha256 for f in files if f.fresh.stat().st_size > MAX_STORED_BYTES}
    for file in files:
        wanted = (None, file.sha256) if file.name in pins else (file.sha256, None)
        if (file.stored, file.pinned) == wanted:
            outcome.unchanged.append(file.name)
        elif file.name in pins:
            outcome.pinned.append(file.name)
        else:
            (testdata / file.name).parent.mkdir(parents=True, exist_ok=True)
            publish(file.fresh, testdata / file.name)
            outcome.written.append(file.name)
    old_pins = read_pins(testdata)
    outcome.unpinned = sorted(old_pins.keys() - {file.name for file in files})
    if pins != old_pins:
        _write_pins(testdata / PINS, pins)
    for name in outcome.pinned:
        (testdata / name).unlink(missing_ok=True)


def generate(bench: Workbench, problem: Kata, force: bool) -> Generation:
    """Everything is made and checked before the first file is written."""
    made = remake(bench, problem)
    if troubles := made.failures + made.invalid:
        raise refusal(
            "nothing_written",
            "{name}: {cause}; nothing was written",
            name=problem.id,
            cause=troubles[0],
        )
    differing = [file.name for file in made.files if file.differs]
    outcome = Generation(problem, differing=differing, refused=bool(differing) and not force)
    if not outcome.refused:
        _store(problem.authoring.testdata, made.files, outcome)
    return outcome
