"""UOJ's data with its `problem.conf`, in which keys and values take turns."""

import math
import re
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from kata.files.encoding import read_text
from kata.files.folder import Folder
from kata.files.settings import MAX_BYTES, convert, repeated_key
from kata.formats import dialects, plain, programs, stated, unsupported
from kata.problem import (
    CHECKER_LIMITS,
    Batch,
    Case,
    Checker,
    Comparison,
    Grader,
    Group,
    Interactive,
    Limits,
    Problem,
    Solution,
)
from kata.problem.checkers import POINTS, Decision, Dialect, Reply, earning, number_in
from kata.problem.scoring import Scoring
from kata.text.facts import Facts, fact, refusal

_EXTRA_TEST_PENALTY = 3
_DEFAULT_LIMITS = Limits(seconds=1, memory_mib=256, output_mib=64)
# These bear on hacks, samples and what is shown, and on no verdict of a submission.
_IDLE_KEY = re.compile(
    r"#|show_|n_sample_tests|sample_|standard_|valid|subtask_used_time_type|\w+_(run_type|unit_name)"
)
_UNSUPPORTED_KEY = re.compile(
    r"readable_|disable_program_input|(\w+_)?(stack|real_time)_limit|(checker|interactor)_.*_limit_"
)
_SCORING_KEY = re.compile(r"(subtask|point)_[a-z_]+?(?=(_\d+)*$)")
_SCORING_KEYS = ("score", "end", "type", "dependence", "time_limit", "memory_limit", "output_limit")
# A program's name may say for which standard it is written. By precedence.
_ENDINGS = ("20.cpp", "17.cpp", "14.cpp", "11.cpp", ".cpp", ".c", ".py")


def _by_message(reply: Reply, is_whole: bool) -> Decision:
    if not (given := POINTS.match(reply.stderr.lstrip())):
        return dialects.by_first_word(reply)
    share = number_in(given[1])
    return earning(math.floor(100 * share + 0.5) / 100 if is_whole else share, 1)


WHOLE_PERCENTS = Dialect("testlib", partial(_by_message, is_whole=True), crash_first=True)
ANY_SHARE = replace(WHOLE_PERCENTS, decide=partial(_by_message, is_whole=False))


class _ScoreType(Struct):
    score_type: Annotated[str, Meta(pattern=r"^(int|real-[0-9])$")]


class _SubtaskTypes(Struct):
    subtask_type: Literal["packed", "min"]


class _Conf:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.path = folder.file("problem.conf") or folder.path
        self.values: dict[str, str] = {}
        # Keys and values take turns, wherever the lines end, and nothing starts a comment.
        lines = enumerate(read_text(self.path, MAX_BYTES).split("\n"), 1)
        words = [(number, word) for number, line in lines for word in line.split()]
        for (line, key), (_, value) in zip_longest(words[::2], words[1::2], fillvalue=(0, "")):
            if not (key.startswith("#") or (key.isidentifier() and value)):
                raise refusal(
                    "not_a_pair",
                    "{path}: line {line}: expected a key, a blank and a value",
                    path=self.path,
                    line=line,
                )
            if self.values.setdefault(key, value) != value and key[0] != "#":
                raise repeated_key(self.path, key, line)
            if _UNSUPPORTED_KEY.match(key) and value != "off":
                raise unsupported.setting(self.path, key)
        self.unread = {key for key in self.values if not _IDLE_KEY.match(key)}

    def text(self, key: str, default: str = "") -> str:
        self.unread.discard(key)
        return self.values.get(key, default)

    def count(self, key: str, default: int = 0) -> int:
        return convert(self.path, self.text(key) or default, int, key)

    def amount(self, *keys: str) -> float | None:
        """The value of the first of these keys that is stated."""
        stated_keys = [key for key in keys if self.text(key)]
        return next((convert(self.path, self.text(key), float, key) for key in stated_keys), None)

    def limits(self, base: Limits, pattern: str) -> Limits:
        keys = (pattern.format(f"{name}_limit") for name in ("time", "memory", "output"))
        return stated.limits(self.path, base, *map(self.amount, keys))

    @property
    def decimals(self) -> int | None:
        """None where scores are whole numbers."""
        kind = self.text("score_type", "int")
        convert(self.path, {"score_type": kind}, _ScoreType)
        return None if kind == "int" else int(kind.removeprefix("real-"))

    def file(self, kind: str, number: int, prefix: str) -> Path:
        stem, suffix = self.text(f"{kind}_pre", kind), self.text(f"{kind}_suf", "txt")
        return self.folder.require(f"{prefix}{stem}{number}.{suffix}", self.path)

    def group(self, name: str, numbers: range, base: Limits, prefix: str = "") -> Group:
        def case(number: int) -> Case:
            files = self.file("input", number, prefix), self.file("output", number, prefix)
            limits = base if prefix else self.limits(base, f"{{}}_{number}")
            limits = limits if prefix else self.limits(limits, f"test_{{}}_{number}")
            return Case(f"{prefix}{number}", *files, limits)

        return Group(name, tuple(map(case, numbers)), required=True)

    def source(self, name: str) -> Path | None:
        return self.folder.file(*(name + ending for ending in _ENDINGS))

    def program(self, name: str, role: str) -> Checker:
        source = self.source(name) or self.folder.require(f"{name}.cpp", self.path)
        dialect = WHOLE_PERCENTS if self.decimals is None else ANY_SHARE
        # An interactor is written as a checker whose second file is the solution, as it talks.
        if role == "interactor" and programs.testlib_roles(source) != {"interactor"}:
            dialect = replace(dialect, arguments=("input", "/dev/stdin", "answer"))
        limits = self.limits(CHECKER_LIMITS, f"{role}_{{}}")
        return Checker(source, dialect, (), (), (self.folder.path / "require",), limits)


def matches(folder: Folder) -> bool:
    return True


def _points(conf: _Conf, key: str, count: int) -> list[float]:
    given = (conf.amount(f"{key}_{number}", key) for number in range(1, count + 1))
    own = (100 // count if each is None else stated.points(conf.path, each) for each in given)
    scale = 10 ** (conf.decimals or 0)
    return [math.floor(each * scale + 0.5) / scale for each in own]


def _needs(conf: _Conf, number: int) -> tuple[str, ...]:
    key = f"subtask_dependence_{number}"
    needed: list[int] = []
    if conf.text(key) == "many":
        while need := conf.count(f"{key}_{len(needed) + 1}"):
            needed.append(need)
    elif conf.text(key) != "none" and (need := conf.count(key)):
        needed.append(need)
    if not all(0 < need < number for need in needed):
        raise refusal(
            "later_need", "{path}: {key} must name an earlier subtask", path=conf.path, key=key
        )
    return tuple(f"subtask{need}" for need in needed)


def _subtasks(conf: _Conf, count: int, total: int, limits: Limits) -> list[Group]:
    groups = []
    done = 0
    for number in range(1, count + 1):
        end = conf.count(f"subtask_end_{number}", total if number == count else 0)
        if not done < end <= total:
            raise refusal(
                "subtask_end",
                "{path}: subtask_end_{number} must be {least} to {most}",
                path=conf.path,
                number=number,
                least=str(done + 1),
                most=str(total),
            )
        end = total if number == count else end
        own = conf.limits(limits, f"subtask_{{}}_{number}")
        name = f"subtask{number}" if count > 1 else "tests"
        group = conf.group(name, range(done + 1, end + 1), own)
        kind = conf.text(f"subtask_type_{number}", "packed")
        convert(conf.path, {"subtask_type": kind}, _SubtaskTypes)
        group = replace(group, needs=_needs(conf, number), inherits=kind == "min")
        groups.append(replace(group, aggregation="min" if kind == "min" else "all"))
        done = end
    points = _points(conf, "subtask_score", count)
    if count == 1 and groups[0].aggregation == "all":
        points = [100]
    return [replace(group, points=own) for group, own in zip(groups, points, strict=True)]


def _groups(conf: _Conf) -> list[Group]:
    limits = conf.limits(_DEFAULT_LIMITS, "{}")
    total, subtasks = conf.count("n_tests", 10), conf.count("n_subtasks")
    if total < 1:
        raise plain.no_tests(conf.path)
    if subtasks > 0:
        groups = _subtasks(conf, subtasks, total, limits)
    else:
        tests = conf.group("tests", range(1, total + 1), limits)
        points = _points(conf, "point_score", total)
        cases = (replace(case, points=own) for case, own in zip(tests.cases, points, strict=True))
        groups = [replace(tests, cases=tuple(cases), points=math.fsum(points), aggregation="sum")]
    extra = conf.group("extra", range(1, conf.count("n_ex_tests") + 1), limits, "ex_")
    if extra.cases:
        needs = tuple(group.name for group in groups)
        groups.append(replace(extra, points=0, needs=needs, penalty=_EXTRA_TEST_PENALTY))
    return groups


def _check(conf: _Conf) -> Comparison | Checker:
    if name := conf.text("use_builtin_checker"):
        conf.limits(CHECKER_LIMITS, "checker_{}")  # which our comparer has no use for
        return dialects.stock_checker(name, conf.path)
    return conf.program("chk", "checker")


def _ignored(conf: _Conf) -> Facts:
    for key in sorted(conf.unread):
        if (stem := _SCORING_KEY.match(key)) and stem[0].partition("_")[2] not in _SCORING_KEYS:
            stated.only_keys(conf.path, "", [key], ())
    return stated.ignored(conf.path, conf.unread)


def _grader(conf: _Conf) -> Grader | None:
    """Whatever lies in `require/` is beside the solution when it is built."""
    required = conf.folder.folder("require")
    grader = Grader((), (required.path,) if required else ())
    if conf.text("with_implementer") == "on":
        home = required or conf.folder
        sources = filter(None, map(home.file, ("implementer.cpp", "implementer.c")))
        grader = programs.grader_of(
            *(list(sources) or [conf.folder.require("require/implementer.cpp", conf.path)])
        )
    grader = replace(grader, token=conf.text("token"))
    return None if grader == Grader(()) else grader


def read(folder: Folder) -> Problem:
    conf = _Conf(folder)
    usual_judger = "off" if folder.file("judger.cpp", "judger") else "on"
    if conf.text("use_builtin_judger", usual_judger) != "on":
        raise unsupported.feature(conf.path, fact("custom_judger", "a custom judger"))
    if conf.text("submit_answer") == "on":
        raise unsupported.feature(conf.path, unsupported.OUTPUT_ONLY)
    grader = _grader(conf)
    groups = _groups(conf)
    interactive = conf.text("interaction_mode") == "on"
    if interactive:
        conf.unread.discard("use_builtin_checker")
    check = Comparison() if interactive else _check(conf)
    model, decimals = conf.source("std"), conf.decimals
    problem = Problem(
        id=folder.name,
        location=folder.path,
        layout="UOJ",
        memory_counts="touched",
        groups=tuple(groups),
        check=check,
        task=Interactive(conf.program("interactor", "interactor")) if interactive else Batch(),
        grader=grader,
        scoring=Scoring(100, "down") if decimals is None else Scoring(100, "nearest", decimals),
        solutions=(Solution(model.name, model, role="variant"),) if model else (),
        assumed=stated.assumed(time=conf.text("time_limit"), memory=conf.text("memory_limit")),
        notes=_ignored(conf),
    )
    return stated.with_common_limits(problem)
