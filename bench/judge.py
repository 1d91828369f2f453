"""The judge against floors of our own and against other judges."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import click

from bench.peers import Peers, bapctools_package
from bench.timing import KATA, ROOT, Figure, compiled, of_peer, output_of, race, show, timed
from kata.build.toolchain import LINK_CHOICES

_STANDARD = "-std=gnu++20"  # as kata compiles
_QUICK_LINK = LINK_CHOICES[0].split()
# It fails when pinned to one core, so it gets two, and runs one job.
_BT_RUN = ("run", "--no-generate", "--no-bar", "--no-test-case-sanity-checks", "-j", "1")


def _subject(name: str) -> Path:
    return Path(shutil.copy(ROOT / "bench/subjects" / name, name))


def _sums(count: int) -> Path:
    folder = Path(f"sums{count}")
    folder.mkdir()
    for number in range(1, count + 1):
        (folder / f"{number}.in").write_text(f"{number} {count}\n")
        (folder / f"{number}.out").write_text(f"{number + count}\n")
    return folder


def _spawn_loop(source: Path) -> tuple[str, str]:
    """The loop and its program. A dynamic one starts twice as slowly, which would flatter us."""
    return compiled(ROOT / "bench/baselines/spawn-loop.cpp"), compiled(source, "-static")


def _show_scaling(small: Figure, large: Figure) -> None:
    show("time at ten times the size", large.seconds / small.seconds, at_most=10)
    show("MiB at ten times the size", large.memory_mib, at_most=64)


def many_cases(peers: Peers) -> None:
    source, tests = _subject("sum.cpp"), _sums(1000)
    loop, program = _spawn_loop(source)
    package = bapctools_package(tests, source, "accepted")
    ours = timed([KATA, "judge", tests, source], says="1000 of 1000")
    tuned = compiled(Path(shutil.copy(source, "tuned.cpp")), *_QUICK_LINK)
    floor, tuned_floor, kata = race(
        "1,000 a+b cases, one core, already compiled",
        {
            "static posix_spawn loop": timed([loop, program, tests, 1000]),
            "the same, linked as by kata": timed([loop, tuned, tests, 1000]),
            "kata, confined": ours,
        },
        rounds=15,
    ).values()
    show("kata / floor", kata.seconds / floor.seconds, at_most=1.3)
    show("kata / floor that is linked as by kata", kata.seconds / tuned_floor.seconds)
    kata, oj, bt, tenfold = race(
        "The same, against other judges",
        {
            "kata, confined": ours,
            "oj": of_peer(timed([peers.oj, "test", "-c", program, "-d", tests], says="1000 cases")),
            "BAPCtools": of_peer(
                timed([peers.bt, *_BT_RUN, "--problem", package], says=" AC ", cores=2)
            ),
            "kata, 10,000 cases": timed([KATA, "judge", _sums(10000), source], says="10000 of"),
        },
        rounds=3,
    ).values()
    show("oj / kata", oj.seconds / kata.seconds, at_least=5)
    show("BAPCtools / kata", bt.seconds / kata.seconds)
    _show_scaling(kata, tenfold)


def _wrong_at_the_end(program: str, times: int) -> Path:
    folder = Path(f"times{times}")
    folder.mkdir()
    (folder / "1.in").write_text(f"{times}\n")
    subprocess.run(f"'{program}' < 1.in > 1.out", shell=True, cwd=folder, check=True)
    with (folder / "1.out").open("r+b") as answer:
        answer.seek(-2, os.SEEK_END)
        answer.write(b"0")
    os.sync()
    return folder


def large_output(peers: Peers) -> None:
    source = _subject("many-lines.cpp")
    program = compiled(source, _STANDARD)
    tests, large = _wrong_at_the_end(program, 1), _wrong_at_the_end(program, 10)
    package = bapctools_package(tests, source, "wrong_answer")
    by_hand = f"rm -f out; '{program}' < {tests}/1.in > out; cmp out {tests}/1.out"
    judge = (KATA, "judge", "--time-limit", 60)
    ours = timed([*judge, tests, source], status=1, says="line 3,628,800")
    floor, kata, tenfold = race(
        "43 MB of output with the last line wrong, one core",
        {
            "solution > f; cmp": timed(["sh", "-c", by_hand], status=1, says="line 3628800"),
            "kata": ours,
            "kata, 430 MB": timed([*judge, large, source], status=1, says="line 36,288,000"),
        },
        rounds=9,
    ).values()
    show("kata / floor", kata.seconds / floor.seconds, at_most=1.5)
    _show_scaling(kata, tenfold)
    # Once only, since oj takes half a minute.
    kata, oj, bt = race(
        "The same, against other judges",
        {
            "kata": ours,
            "oj": of_peer(
                timed([peers.oj, "test", "-c", program, "-d", tests], status=1, says="0 AC")
            ),
            "BAPCtools": of_peer(
                timed([peers.bt, *_BT_RUN, "--problem", package], says=" WA ", cores=2)
            ),
        },
        rounds=1,
    ).values()
    show("oj / kata", oj.seconds / kata.seconds)
    show("BAPCtools / kata", bt.seconds / kata.seconds)


def _append_comment(source: Path) -> None:
    with source.open("a") as file:
        file.write(f"// {time.time_ns()}\n")


def save_to_verdict(peers: Peers) -> None:
    source, tests = _subject("sum.cpp"), _sums(3)
    watched = Path(shutil.copy(source, "watched.cpp"))
    package = bapctools_package(tests, source, "accepted")
    build = f"g++ {_STANDARD} -O2 {source} -o sum"
    check = f"for n in 1 2 3; do ./sum < {tests}/$n.in | cmp - {tests}/$n.out || exit 1; done"
    Path("ready/bits").mkdir(parents=True)
    Path("all.hpp").write_text("#include <bits/stdc++.h>\n")
    output_of(["g++", _STANDARD, "-O2", "all.hpp", "-o", "ready/bits/stdc++.h.gch"])
    commands: dict[str, tuple[list[object], str]] = {
        "g++ and a shell": (["sh", "-c", f"{build} && {check}"], ""),
        "with a precompiled header": (["sh", "-c", f"{build} -I ready && {check}"], ""),
        "kata judge": ([KATA, "judge", tests, source], "sum: AC"),
        "g++ and oj": (
            ["sh", "-c", f"{build} && '{peers.oj}' test -c ./sum -d {tests}"],
            "3 cases",
        ),
        "BAPCtools": ([peers.bt, *_BT_RUN, "--problem", package], " AC "),
    }
    measures = {
        name: timed(command, says=says, cores=2, before=lambda: _append_comment(source))
        for name, (command, says) in commands.items()
    }
    measures |= {name: of_peer(measures[name]) for name in ("g++ and oj", "BAPCtools")}
    unchanged = shutil.copy(source, "unchanged.cpp")
    measures["kata judge, already built"] = timed([KATA, "judge", tests, unchanged], cores=2)
    with subprocess.Popen([KATA, "watch", tests, watched], stdout=subprocess.PIPE) as watcher:

        def next_verdict() -> None:
            if not any(b"watched: AC" in line for line in watcher.stdout or ()):
                raise click.ClickException("kata watch ended without a verdict")

        def save() -> Figure:
            start = time.perf_counter()
            _append_comment(watched)
            next_verdict()
            return Figure(time.perf_counter() - start)

        try:
            next_verdict()
            title = "From saving a file with <bits/stdc++.h> to its verdict on 3 samples"
            figures = race(title, measures | {"kata watch": save}, rounds=9)
        finally:
            watcher.terminate()
    seconds = {name: figure.seconds for name, figure in figures.items()}
    shell, compiling = seconds["g++ and a shell"], seconds["with a precompiled header"]
    starting = seconds["kata judge, already built"]
    # How much of g++'s time a precompiled header saves depends on the processor.
    for name, floor in (("kata judge", compiling + starting), ("kata watch", compiling)):
        show(f"{name} / its floor", seconds[name] / floor, at_most=1.2)
        show(f"g++ and a shell / {name}", shell / seconds[name])


def start_up(peers: Peers) -> None:
    source, tests = _subject("sum.cpp"), _sums(1)
    program = compiled(source)
    kata, oj, kata_case, oj_case = race(
        "Start-up",
        {
            "kata --help": timed([KATA, "--help"], says="judge"),
            "oj --help": of_peer(timed([peers.oj, "--help"], says="test")),
            "kata, one case": timed([KATA, "judge", tests, source], says="sum: AC"),
            "oj, one case": of_peer(
                timed([peers.oj, "test", "-c", program, "-d", tests], says="1 cases")
            ),
        },
        rounds=15,
    ).values()
    show("kata / oj", kata.seconds / oj.seconds, at_most=0.5)
    show("kata / oj, judging one case", kata_case.seconds / oj_case.seconds)


def time_limit_overshoot() -> None:
    click.echo("\nA CPU limit of 0.5 s, 20 runs of the naive n-queens at n=12")
    naive = ROOT / "solutions/n-queens/naive.cpp"
    command = [KATA, "judge", "n-queens", naive, "--case", 12, "--time-limit", 0.5, "--json"]
    cases = [json.loads(output_of(command))["results"][0]["cases"][0] for _ in range(20)]
    show("worst overshoot, ms", max(case["cpu_ms"] for case in cases) - 500, at_most=30)


def stress_rate() -> None:
    click.echo("\nkata stress on n-queens, pruned against the reference")
    command = [KATA, "stress", "n-queens", ROOT / "solutions/n-queens/pruned.cpp", "--json"]
    output_of([*command, "--rounds", 10])
    thousand_starts = timed([*_spawn_loop(_subject("sum.cpp")), _sums(1000), 1000])().seconds
    start = time.perf_counter()
    rounds = json.loads(output_of([*command, "--rounds", 2000, "-j", 1]))["rounds"]
    rate = rounds / (time.perf_counter() - start)
    # Where a bare start takes over half a millisecond, a round may take as long as ten.
    show("rounds a second, one worker", rate, at_least=min(200, round(100 / thousand_starts)))
