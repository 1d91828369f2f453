"""Compilers with GCC's command line: profiles, static linking and precompiled headers."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

from msgspec.structs import replace

from kata.build import diagnostics, headers, sanitizers, toolchain, warnings
from kata.build.family import SYSTEM_FOLDERS, Built, Family, reads_unlisted_input
from kata.build.languages import user_headers
from kata.build.libraries import with_libraries
from kata.build.precompiled import precompiled_flags
from kata.build.tools import SEARCH_VARIABLES, CompileError, is_system_gcc
from kata.files.cache import key_of
from kata.files.encoding import to_text
from kata.files.source_text import INCLUDE_LINE
from kata.run.program import Program
from kata.text.facts import Facts, fact

_LACKS_FILE = (
    rb"(?i)no such (?:file|device)|not found|permission denied|(?:cannot|can't|not) (?:find|open)"
)
_OLD_STANDARD = "gnu++17"
_BUILT_AS_OLD = fact(
    "old_standard", "It does not compile as C++20, so it was built as C++17. Submit it as that."
)
_OUT_OF_MEMORY = ("std::bad_alloc", "an allocation failed for its size", *sanitizers.OUT_OF_MEMORY)


class Gcc(Family):
    def stated_by_problem(self) -> tuple[str, Sequence[str]]:
        if (problem := self.spec.options.problem) is None:
            return "", ()
        fits = ("++" in problem.standard) == ("++" in self.language.standard)
        return problem.standard if fits else "", problem.flags

    @cached_property
    def standard(self) -> str:
        return toolchain.known_standard(self)

    def tool_homes(self) -> list[str]:
        if is_system_gcc(self.tool.command):
            return []
        return super().tool_homes() + toolchain.real_homes(self)

    def names_own_files(self) -> bool:
        return bool(self._include_flags) or super().names_own_files()

    def may_lack_files(self, error: CompileError) -> bool:
        return bool(re.search(_LACKS_FILE, error.raw))

    def source_text(self) -> bytes:
        return self.spec.source.text

    @property
    def files(self) -> dict[str, bytes]:
        return super().files | {f"_{each.path.name}": each.text for each in self.spec.linked}

    @cached_property
    def _search_variables(self) -> list[str]:
        return [os.environ.get(name, "") for name in SEARCH_VARIABLES]

    @cached_property
    def _include_flags(self) -> list[str]:
        flags = [f"-I{folder.absolute()}" for folder in self.spec.options.include_folders]
        # Otherwise its folder plays no part, and equal sources anywhere share one build.
        if any(map(headers.may_be_own, self.files.values())):
            beside = str(self.spec.source.path.absolute().parent)
            flags += ["-iquote", beside]
            # A checker may say <testlib.h>. This shadows no system header.
            if any(b"<testlib" in text for text in self.files.values()):
                flags += ["-idirafter", beside]
        options, shared = self.spec.options, user_headers()
        if options.has_user_headers and options.entry is None and shared.is_dir():
            texts = b"\n".join(self.files.values())
            names = map(os.fsdecode, INCLUDE_LINE.findall(texts))
            if flags or self.home() or any(os.path.exists(shared / name) for name in names):
                flags += ["-idirafter", str(shared)]
        return flags

    @property
    def _profile_flags(self) -> Sequence[str]:
        if self.spec.options.profile == "sanitize":
            return sanitizers.flags_for(self.spec.source.text)
        if self.spec.options.profile == "debug":
            return "-O0", "-g"
        return ("-g",) if sanitizers.are_asked_for(self.flags) else ()

    @property
    def _setup_key(self) -> str:
        setup = self.language.recipe, self.tool.identity, self.standard, self.flags, self.home()
        return key_of(setup, self._search_variables)

    def home(self) -> Path | None:
        return Path.cwd() if any(self._search_variables) else super().home()

    def key(self) -> str:
        options = self.spec.options
        flags = self._include_flags, options.profile, self._profile_flags, options.late_flags
        return key_of(super().key(), self._search_variables, *flags)

    def explained(self, errors: str) -> tuple[str, Facts]:
        errors, causes = diagnostics.explained(errors, to_text(self.spec.source.text))
        if self.spec.linked and re.search(
            r"(?:multiple definition of|duplicate symbol:) .?main\b", errors
        ):
            return errors, (
                fact(
                    "second_main",
                    "The grader has the `main` function. Remove yours, or put it under #ifndef "
                    "ONLINE_JUDGE.",
                ),
            )
        return errors, causes or diagnostics.unseen_header(errors, bool(self.spec.options.entry))

    @property
    def _is_sanitized(self) -> bool:
        return sanitizers.are_asked_for([*self.tool.command, *self.flags, *self._profile_flags])

    def _lacks_sanitizers(self) -> bool:
        takes = partial(toolchain.takes, self, self._setup_key)
        return not takes(sanitizers.FLAGS) and takes(())

    def _link_flags(self) -> list[str]:
        if self._is_sanitized:
            return []
        flags = []
        keeps_names = self._profile_flags or self.spec.options.profile == "symbols"
        with self.locks[self._setup_key]:
            if not (keeps_names or any(flag.startswith(("-flto", "-l")) for flag in self.flags)):
                flags += toolchain.static_link_flags(self, self._setup_key)
            if re.search(rb"\b(?:m|c|re)alloc\b", self.spec.source.text):
                flags += toolchain.reporting_allocator_flags(self, self._setup_key)
        return flags

    def _precompiled_flags(self, may_force: bool, late_flags: Sequence[str] = ()) -> list[str]:
        # With an include path of the user's, the header might be their own.
        has_own_path = any(flag.startswith(("-I", "-i", "@")) for flag in self.flags)
        if has_own_path or self.spec.options.include_folders or any(self._search_variables):
            return []
        return precompiled_flags(self, self._setup_key, self._profile_flags, late_flags, may_force)

    def _search_path(self, folder: Path) -> list[str]:
        key = key_of(self._setup_key, self._include_flags, "search path")
        if (known := self.cache.recall(key)) is None:
            _, verbose = toolchain.probe(self, [*self._include_flags, "-E", "-v"], b"")
            known = "\0".join(headers.search_path(verbose, self.home() or folder))
            self.cache.remember(key, known)
        return known.split("\0")

    def _listed(self, folder: Path, sources: Sequence[str], *flags: str) -> tuple[bytes, list[str]]:
        """The compiler's warnings, and the headers that the last source reads."""
        rule = folder / ".headers"
        flags = (*self._include_flags, *self._profile_flags, *flags, "-MF", str(rule), "-MT", "x")
        printed = self.run_compiler(folder, sources, flags)
        read = headers.in_make_rule(rule, self.home() or folder)
        rule.unlink()
        precompiled = f"{self.cache.root}/entries/", os.devnull
        return printed, [path for path in read if not path.startswith(precompiled)]

    def _built(self, folder: Path, listed: Iterable[str]) -> Built:
        read = [path for path in dict.fromkeys(listed) if os.path.dirname(path) != str(folder)]
        own = [Path(path) for path in read if not path.startswith(SYSTEM_FOLDERS)]
        texts = [path.read_bytes() for path in own if path.is_file()]
        tested = headers.tested_names([*self.files.values(), *texts, *map(os.fsencode, self.flags)])
        is_known = self.has_known_inputs() and not any(map(reads_unlisted_input, texts))
        if not is_known or "" in tested:
            return Built(False, read)
        return Built(True, read, headers.rivals(read, self._search_path(folder), tested))

    def _compile(self, folder: Path) -> Built:
        others = [f"_{each.path.name}" for each in self.spec.linked]
        sources = [name for name in others if not name.endswith(".o")]
        listed = [path for name in sources for path in self._listed(folder, [name], "-M")[1]]
        flags = self._link_flags()
        flags += [*warnings.warning_flags(self.flags), *self.spec.options.late_flags]
        late_flags = [*self.spec.options.late_flags, *["-static"] * ("-static" in flags)]
        quick = self._precompiled_flags(not sources, late_flags)
        try:
            printed, read = self._listed(folder, [*others, self.name], "-MD", *flags, *quick)
        except CompileError as error:
            if not (quick and re.search(rb"error: .*(?:precompiled header|PCH)", error.raw)):
                raise
            printed, read = self._listed(folder, [*others, self.name], "-MD", *flags)
        built = self._built(folder, listed + read)
        built.warnings = warnings.worth_showing(printed, self.name, self.flags)
        if self.name.endswith(".cpp"):
            built.notes += warnings.missing_return(printed, self.name)
        built.notes += warnings.joined_comment(self.spec.source.text)
        built.notes += warnings.windows_format(self.spec.source.text, folder / "program")
        return built

    def compile(self, folder: Path) -> Built:
        if self.spec.options.profile == "sanitize" and self.tool in self.tools.without_sanitizers:
            raise CompileError((), (sanitizers.MISSING,))
        try:
            return self._compile(folder)
        except CompileError as error:
            if self.spec.options.profile == "sanitize" and self._lacks_sanitizers():
                self.tools.without_sanitizers.add(self.tool)
                raise CompileError((), (sanitizers.MISSING,)) from error
            unstated = not self.chosen_standard and self.standard in ("gnu++20", "gnu++2a")
            if unstated and diagnostics.may_be_older_code("\n".join(error.output)):
                self.standard = _OLD_STANDARD
                with suppress(CompileError):
                    built = self._compile(folder)
                    built.notes.insert(0, _BUILT_AS_OLD)
                    return built
            raise

    def preprocessed(self, text: bytes, flags: Sequence[str]) -> bytes:
        """What the compiler makes of `text`, in the source's place, when `flags` has -E."""
        folder = self.cache.new_folder()
        for name, content in (self.files | {self.name: text}).items():
            (folder / name).write_bytes(content)
        quick = [*self._precompiled_flags(may_force=False), "-fpch-preprocess"]
        self.run_compiler(folder, [self.name], [*self._include_flags, *quick, *flags])
        return (folder / "program").read_bytes()

    def own_headers(self) -> list[str]:
        if not (self._include_flags or self.home()):
            return []
        folder = self.cache.new_folder()
        (folder / self.name).write_bytes(self.spec.source.text)
        try:
            # -MG lists a missing header, by its bare name, and goes on.
            listed = self._listed(folder, [self.name], "-M", "-MG")[1][1:]
            folders = self._search_path(folder)
        except CompileError:
            return []
        missing = {
            os.path.relpath(p, self.home() or folder) for p in listed if not os.path.exists(p)
        }
        tested = missing | headers.tested_names([self.spec.source.text]) - {""}
        read = [p for p in listed if os.path.exists(p) and not p.startswith(SYSTEM_FOLDERS)]
        own = [top for top in folders if not os.path.realpath(top).startswith(SYSTEM_FOLDERS)]
        return [
            path for path in read + headers.rivals(read, own, tested) if not os.path.isdir(path)
        ]

    def program(self, folder: Path) -> Program:
        program = with_libraries(super().program(folder), self)
        settings = sanitizers.ENVIRONMENT if self._is_sanitized else ()
        return replace(
            program,
            can_sanitize=True,
            sanitized=self._is_sanitized,
            environment=program.environment + settings,
            out_of_memory=program.out_of_memory + _OUT_OF_MEMORY,
        )
