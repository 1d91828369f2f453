"""Hydro's `config.yaml` or the older `config.ini`, and the limits that it states."""

import re
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from kata.files.encoding import read_text
from kata.files.settings import MAX_BYTES, convert, read_yaml
from kata.formats import stated, unsupported
from kata.problem import Allowance, Limits
from kata.text.facts import Facts, refusal

_MAX_RATE = 100
_SECONDS = {"": 1e-3, "s": 1.0, "ms": 1e-3, "m": 1e-3, "us": 1e-6}
_MIB = {"": 1.0, "k": 1 / 1024, "m": 1.0, "g": 1024.0}
_MIB |= {unit + ending: _MIB[unit] for unit in "kmg" for ending in ("b", "ib")}
# These change no verdict of a problem of a type that is read.
_IDLE_KEYS = {"detail", "validator", "score", "subType", "target", "answers", "num_processes"}
_LANGUAGES = {"cc": "cpp", "py": "python", "py.pypy3": "pypy", "py.py2": "python2", "rs": "rust"}


class Limited(Struct):
    time: str | None = None
    memory: str | None = None

    def __post_init__(self) -> None:
        # To Hydro, a bare 0 is no limit of its own.
        self.time = None if self.time == "0" else self.time
        self.memory = None if self.memory == "0" else self.memory


class Test(Limited):
    id: int | None = None
    input: str = ""
    output: str = ""
    score: float | None = None


class Subtask(Limited, rename={"needs": "if"}):
    id: int | None = None
    type: Literal["min", "sum", "max"] = "min"
    score: float | None = None
    needs: list[int] | None = None
    cases: list[Test] = []


class ProgramSetting(Struct):
    file: str


class Config(Limited):
    type: str = "default"
    filename: str = ""
    checker_type: str = "default"
    checker: str | ProgramSetting = ""
    interactor: str | ProgramSetting = ""
    multi_pass: int = 1
    redirect: str = ""
    langs: list[str] = []
    time_limit_rate: dict[str, float] = {}
    memory_limit_rate: dict[str, float] = {}
    user_extra_files: list[str] = []
    judge_extra_files: list[str] = []
    cases: list[Test] = []
    subtasks: list[Subtask] = []


def _without_empty(value: Any) -> Any:
    """To Hydro, an empty text is as good as no value."""
    if isinstance(value, dict):
        return {key: _without_empty(each) for key, each in value.items() if each != ""}
    return [_without_empty(each) for each in value] if isinstance(value, list) else value


def _from_ini(manifest: Path) -> dict[str, object]:
    """A count, then a line for each case: input|output|seconds|score|KiB."""
    count, *lines = read_text(manifest, MAX_BYTES).strip().splitlines() or [""]
    rows = [
        line.strip().split("|") + [""] * 4
        for line in lines[: convert(manifest, count.strip(), int)]
    ]
    twins = {
        each.name.lower(): f"{each.name}/" for each in manifest.parent.iterdir() if each.is_dir()
    }
    subtasks = [
        {
            "cases": [
                {
                    "input": twins.get("input", "") + row[0],
                    "output": twins.get("output", "") + row[1],
                }
            ],
            "time": f"{row[2]}s",
            "score": row[3],
            "memory": f"{int(row[4]) // 1024}m" if re.fullmatch("[0-9]{1,12}", row[4]) else "256m",
        }
        for row in rows
    ]
    return {"subtasks": subtasks}


def read_config(manifest: Path) -> tuple[Config, Facts]:
    is_ini = ".ini" in manifest.name.lower()
    keys = _without_empty(_from_ini(manifest) if is_ini else read_yaml(manifest, dict[str, object]))
    config = convert(manifest, keys, Config)
    subtasks = {f"subtasks[{place}]": each for place, each in enumerate(keys.get("subtasks", ()))}
    for place, subtask in subtasks.items():
        stated.only_keys(manifest, place, subtask, Subtask.__struct_encode_fields__)
    for place, holder in ({"": keys} | subtasks).items():
        for number, case in enumerate(holder.get("cases", ())):
            where = f"{place}.cases[{number}]".lstrip(".")
            stated.only_keys(manifest, where, case, Test.__struct_fields__)
    unknown = keys.keys() - {*Config.__struct_fields__, *_IDLE_KEYS}
    return config, stated.ignored(manifest, (key for key in unknown if keys[key]))


def _language(key: str) -> str:
    """Ours for one of Hydro's, such as cc.cc14o2."""
    family = key.partition(".")[0]
    return _LANGUAGES.get(key) or _LANGUAGES.get(family, family)


def languages(config: Config) -> tuple[str, ...]:
    names = dict.fromkeys(map(_language, config.langs))
    return (*names, "pypy") if "py" in config.langs and "pypy" not in names else tuple(names)


def allowances(manifest: Path, config: Config) -> tuple[Allowance, ...]:
    def rate(language: str, key: str) -> float:
        rates = {r or 1 for name, r in getattr(config, key).items() if _language(name) == language}
        # Hydro tells C++14 from C++17, and nothing says as which a solution is meant.
        if len(rates) > 1 or not all(0 < each <= _MAX_RATE for each in rates):
            raise unsupported.setting(manifest, f"{key}: {language} {sorted(rates)}")
        return float(rates.pop()) if rates else 1

    named = dict.fromkeys(map(_language, config.time_limit_rate | config.memory_limit_rate))
    return tuple(
        Allowance(name, rate(name, "time_limit_rate"), rate(name, "memory_limit_rate"))
        for name in named
    )


def _amount(manifest: Path, key: str, text: str | None, units: dict[str, float]) -> float | None:
    if text is None:
        return None
    match = re.fullmatch(r"(-?[0-9]+(?:\.[0-9]*)?) *([a-z]*)", text.strip().lower())
    if not match or match[2] not in units:
        raise refusal(
            "not_an_amount",
            "{path}: {key}: {value:quoted} is not an amount such as 1s or 256m",
            path=manifest,
            key=key,
            value=text,
        )
    return float(match[1]) * units[match[2]]


def limits_of(manifest: Path, base: Limits, own: Limited) -> Limits:
    seconds = _amount(manifest, "time", own.time, _SECONDS)
    return stated.limits(manifest, base, seconds, _amount(manifest, "memory", own.memory, _MIB))
