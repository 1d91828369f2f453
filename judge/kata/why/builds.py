"""The builds of a diagnosis: each is of the user's file, as if it held another text."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress

from msgspec.structs import replace

from kata.build.builder import Builder
from kata.build.headers import worth_precompiling
from kata.build.tools import CompileError
from kata.judge.workbench import Workbench
from kata.run.program import BuildSpec, Program
from kata.text.facts import CancelledError, KataError

# A variable that was never set then holds nonsense, and always the same. GCC has it from 12.
_POISON = "-ftrivial-auto-var-init=pattern"
# With the macros of an optimised build, that one's precompiled header still serves.
_AS_IF_OPTIMISED = ("-D__OPTIMIZE__", "-U__NO_INLINE__")


class Builds:
    """Each raises CompileError. `charge` hears of each, whether or not the cache has it."""

    def __init__(
        self, builder: Builder, spec: BuildSpec, charge: Callable[[], None] = lambda: None
    ) -> None:
        self._builder = builder
        self._spec = spec
        self._charge = charge
        self._has_poison = True

    def _with(self, text: bytes) -> BuildSpec:
        self._charge()
        return replace(self._spec, source=replace(self._spec.source, text=text))

    def _poisoned(self, spec: BuildSpec, *flags: str) -> Program:
        late_flags = (*flags, *[_POISON] * self._has_poison)
        options = replace(spec.options, late_flags=late_flags)
        try:
            return self._builder.build(replace(spec, options=options))
        except CompileError as error:
            if _POISON not in late_flags or _POISON.encode() not in error.raw:
                raise
        self._has_poison = False
        return self._poisoned(spec, *flags)

    def _unoptimised(self, spec: BuildSpec) -> list[str]:
        family = self._builder.family(spec)
        flags = ["-O0", "-w"]
        if "clang" not in family.tool.version and worth_precompiling(spec.source.text)[0]:
            flags += _AS_IF_OPTIMISED
        if family.name.endswith(".c"):
            flags.append("-fgnu89-inline")  # or `inline` would leave a function undefined
        return flags

    def plain(self, text: bytes) -> Program:
        return self._builder.build(self._with(text).with_profile("plain"))

    def sanitized(self, text: bytes) -> Program:
        return self._poisoned(self._with(text).with_profile("sanitize"))

    def for_trials(self, text: bytes, like: Program) -> Program:
        """Quick to compile. It fails once as a rule, so it states the standard that `like` took."""
        spec = self._with(text).with_profile("plain")
        family = self._builder.family(spec)
        is_old = any(note.kind == "old_standard" for note in like.notes)
        options = replace(spec.options, standard="gnu++17" if is_old else family.standard)
        is_clang = "clang" in family.tool.version
        brief = "-ferror-limit=0" if is_clang else "-fno-diagnostics-show-caret"
        return self._poisoned(replace(spec, options=options), *self._unoptimised(spec), brief)


@contextmanager
def meanwhile(bench: Workbench, work: Callable[[], None]) -> Iterator[None]:
    """The work is done on another processor during the block, or else after it."""
    with ThreadPoolExecutor(1) as helper:
        finish = helper.submit(work).result if bench.jobs > 1 else work
        try:
            yield
            finish()
        except KeyboardInterrupt:
            bench.sandboxes.cancel()
            raise


def building_ahead(
    bench: Workbench, spec: BuildSpec, build: Callable[[Builds], object]
) -> AbstractContextManager[None]:
    """That build is then found in the cache, or fails again."""

    def attempt() -> None:
        with suppress(CompileError, KataError, CancelledError):
            if bench.jobs > 1 and bench.builder.family(spec).language.family == "gcc":
                build(Builds(bench.builder, spec))

    return meanwhile(bench, attempt)
