"""Hydro's `checker_type`s. It reads several judges' checkers, each in a way of its own."""

import math
import re
from pathlib import Path

from msgspec.structs import replace

from kata.files.encoding import read_clean
from kata.files.folder import Folder
from kata.formats import dialects, unsupported
from kata.formats.hydro.config import Config, ProgramSetting
from kata.problem import Checker, Comparison
from kata.problem.checkers import (
    ICPC,
    PARTIAL,
    POINTS,
    SCORE_FILE,
    Decision,
    Dialect,
    Reply,
    by_icpc_status,
    earning,
    number_in,
)
from kata.problem.scoring import Verdict
from kata.text.facts import refusal

MAX_JUDGE_FILES = 32  # each takes a descriptor in the request to the runner

_ORDER = re.compile(rb"^[ \t]*(status|score)\((\d{1,9})\)(.*)", re.MULTILINE)
_ACCEPTED = 1
_OWN_SURROUNDINGS = re.compile(rb'"(HYDRO_\w+|/w/\w+)"')


def _testlib(reply: Reply) -> Decision:
    full, said = reply.points, reply.stderr
    if given := POINTS.match(said) or PARTIAL.match(said):
        share = number_in(given[1])
        share = share / 100 if share > 1 else share
        accepts = share == 1 and given.re is POINTS
        score: float = full if accepts else math.floor(full * share)
        said = said[given.end() :] if accepts or given.re is PARTIAL else said
    else:
        decision = dialects.by_first_word(reply)
        said = re.sub(rb"^wrong (answer|output format) ", b"", said)
        if not _ORDER.search(said):
            return decision
        accepts = decision.verdict is Verdict.AC
        score = full * accepts
    # The message may go on to overrule the score and the verdict.
    while order := _ORDER.search(said):
        if order[1] == b"score":
            score = int(order[2])
        else:
            accepts = int(order[2]) == _ACCEPTED
        said = order[3]
    return earning(score, full, accepts)


def _kattis(reply: Reply) -> Decision:
    decision, written = by_icpc_status(reply), reply.files[SCORE_FILE]
    if decision.verdict is Verdict.WA and written.strip():
        return earning(number_in(written), reply.points, may_accept=False)
    return decision


def _syzoj(reply: Reply) -> Decision:
    decision = dialects.SYZOJ.decide(reply)
    if decision.verdict is Verdict.PC:
        percent = number_in(reply.files[SCORE_FILE])
        return earning(math.floor(percent * reply.points / 100), reply.points)
    return decision


DIALECTS = {
    "testlib": Dialect(
        "testlib", _testlib, ("in", "user_out", "answer"), "in", "answer", "user_out", "user_code"
    ),
    "kattis": replace(ICPC, decide=_kattis),
    "hustoj": replace(dialects.HUSTOJ, decide=dialects.by_status),
    "qduoj": dialects.QDUOJ,
    "syzoj": replace(dialects.SYZOJ, decide=_syzoj),
    "lemon": dialects.LEMON,
}
_INTERACTOR = Dialect("testlib", _testlib, ("in", "tout", "out"), "in", "out", crash_first=True)


def _file_of(program: str | ProgramSetting) -> str:
    return program if isinstance(program, str) else program.file


def _program(data: Folder, manifest: Path, config: Config, name: str, dialect: Dialect) -> Checker:
    files = tuple({data.require(each, manifest): None for each in config.judge_extra_files})
    if len(files) > MAX_JUDGE_FILES:
        raise refusal(
            "many_extra_files",
            "{path}: more than {limit} judge_extra_files",
            path=manifest,
            limit=MAX_JUDGE_FILES,
        )
    source = data.require(name, manifest)
    if asked := _OWN_SURROUNDINGS.search(read_clean(source)):
        raise unsupported.setting(source, asked[1].decode())
    folders = tuple(dict.fromkeys(path.parent for path in files))
    return Checker(source, dialect, include_folders=folders, files=files, needs_answer=False)


def interactor_of(data: Folder, manifest: Path, config: Config) -> Checker | None:
    name = _file_of(config.interactor)
    return _program(data, manifest, config, name, _INTERACTOR) if name else None


def check_of(data: Folder, manifest: Path, config: Config) -> Comparison | Checker:
    name, kind = _file_of(config.checker), config.checker_type
    if kind == "default" or config.type == "interactive":
        return Comparison("lines")
    if kind == "strict":
        return Comparison("lines", variant="strict")
    if kind not in DIALECTS:
        raise unsupported.protocol(manifest, kind)
    if not name:
        raise refusal(
            "unnamed_checker",
            "{path}: `checker_type` is {checker_type}, but no `checker` is named",
            path=manifest,
            checker_type=kind,
        )
    if "." not in name:
        return dialects.stock_checker(name, manifest)
    return _program(data, manifest, config, name, DIALECTS[kind])
