"""Refusals of what a package asks for and this judge cannot do."""

from pathlib import Path

from msgspec.structs import replace

from kata.text.facts import Fact, KataError, fact

OUTPUT_ONLY = fact("output_only", "an output-only problem")
COMMUNICATION = fact("communication", "a communication problem")
MULTI_PASS = fact("multi_pass", "a multi-pass problem")
INCLUDED_FILES = fact("included_files", "files added to each solution, other than C++ code")


def feature(path: Path, what: Fact) -> KataError:
    """The refusal has the kind of `what`."""
    said = fact("unsupported", "{path}: not supported: {what}", path=path, what=what)
    return KataError(replace(said, kind=what.kind))


def setting(path: Path, key: str) -> KataError:
    what = fact(
        "unsupported_setting",
        "`{setting}`, which can change a verdict; a problem.toml beside the tests can state other "
        "rules",
        setting=key,
    )
    return feature(path, what)


def checker_without_source(path: Path, checker: str) -> KataError:
    what = fact(
        "checker_source",
        "the checker {checker:quoted} without its source; a problem.toml beside the tests can "
        "name another rule",
        checker=checker,
    )
    return feature(path, what)


def protocol(path: Path, name: str) -> KataError:
    what = fact(
        "checker_protocol",
        "the checker protocol {protocol:quoted}; a problem.toml beside the tests can name another "
        "rule",
        protocol=name,
    )
    return feature(path, what)
