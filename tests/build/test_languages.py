import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from kata.run.program import TIERS
from support import optional
from support.harness import USERS_PATH

PROBES = Path(__file__).parents[1] / "fixtures" / "probes"
# The tool that each language needs, and its probe.
LANGUAGES = {
    "c": ("gcc", "probe.c"),
    "python": ("python3", "probe.py"),
    "pypy": ("pypy3", "probe.py"),
    "java": ("javac", "probe.java"),
    "rust": ("rustc", "probe.rs"),
    "go": ("go", "probe.go"),
}
UNHURRIED = ("--time-limit", 30)
USER_TABLE = "config/kata/languages.toml"

each_language = pytest.mark.parametrize("language", LANGUAGES)


def require(kata, tool):
    optional.program(tool)
    if kata.user is None:
        kata.environment["PATH"] = os.environ[USERS_PATH]
    if kata.user is None and tool == "go":
        # Compiling Go's library takes half a minute, so its cache outlives the tests.
        lasting = Path.home() / ".cache/kata-test-tools"
        for folder in (lasting, kata.cache):
            folder.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            (kata.cache / "tools").symlink_to(lasting)
    if not (path := shutil.which(tool, path=kata.environment["PATH"])):
        pytest.skip(f"{tool} is installed where only root can reach it")
    return path


def probe(kata, language, *tasks):
    """The arguments that judge this language's probe, with each task as a case."""
    tool, name = LANGUAGES[language]
    require(kata, tool)
    kata.write(name, (PROBES / name).read_text())
    tests = kata.tests(*[(f"{task}\n", f"{task.split()[1]}\n") for task in tasks])
    return tests, name, "--language", language, *UNHURRIED


def with_table(kata, text):
    kata.write(USER_TABLE, text)
    kata.environment["XDG_CONFIG_HOME"] = str(kata.folder / "config")


@pytest.mark.sampled("-c", "python", "java")
@each_language
def test_runs_in_every_tier_with_streams_and_named_files(each_user, language):
    arguments = probe(each_user, language, "echo 7")
    for tier in TIERS:
        document = each_user.json("judge", *arguments, "--tier", tier, "--file-io", "a")
        if "tier is not available" not in document.get("error", ""):
            assert document["ok"], (tier, document)
    # The memory limit of ICPC packages is more stack than the JVM takes.
    assert each_user.judge(*arguments, "--memory-limit", 2048)["verdict"] == "AC"


@pytest.mark.sampled("python")
@each_language
def test_memory_is_counted_fairly(kata, language):
    # A frame of PyPy's takes several hundred bytes.
    deep = f"deep {200_000 if language == 'pypy' else 1_000_000}"
    # Go's collector can fall 50 MiB behind. Left alone, it would let either size double.
    garbage = f"garbage {150 if language == 'go' else 200}"
    arguments = probe(kata, language, "hold 200", garbage, deep, "hold 400")
    cases = kata.judge(*arguments, "--memory-limit", 256)["cases"]
    assert [case["verdict"] for case in cases] == ["AC", "AC", "AC", "MLE"]


@pytest.mark.sampled("python")
@each_language
def test_a_crash_names_the_users_file_and_line(kata, language):
    arguments = probe(kata, language, "crash 100000000")
    name = arguments[1]
    lines = (PROBES / name).read_text().splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "crashes here" in text)
    result = kata.judge(*arguments)
    assert result["verdict"] == "RE"
    assert re.search(rf'{name}(:|", line ){line}\b', result["message"])
    assert re.search("(?i)index ?(out|error)", result["message"])


@pytest.mark.sampled
@each_language
def test_a_compile_error_names_the_users_file_and_line(kata, language):
    arguments = probe(kata, language, "echo 7")
    name = arguments[1]
    text = (PROBES / name).read_text()
    kata.write(name, text + "x = = 1;\n")
    result = kata.judge(*arguments)
    assert result["verdict"] == "CE"
    assert re.search(rf'{name}(:|", line ){len(text.splitlines()) + 1}\b', result["message"])


MAIN = 'public static void main(String[] args) { System.out.println("ok"); }'


@pytest.mark.sweep
@pytest.mark.parametrize(
    "source",
    [
        f"package a.b; /* public class No {{ */ public final class 解答 {{ {MAIN} }}",
        f"""class A {{ public static class B {{}} }}
            class Z {{ Runnable again = new Runnable() {{ public void run() {{ main(null); }} }};
                {MAIN} }}""",
        f"public class Library {{}} class Solution {{ {MAIN} }}",
    ],
    ids=["package", "nothing public", "main in another class"],
)
def test_java_by_any_name(kata, source):
    require(kata, "javac")
    source = kata.write("1 my-file.java", source)
    assert kata.judge(kata.tests(("", "ok\n")), source, *UNHURRIED)["verdict"] == "AC"


@pytest.mark.sweep
def test_java_without_main_does_not_compile(kata):
    require(kata, "javac")
    result = kata.judge(kata.tests(("", "ok\n")), kata.write("A.java", "class A {}"))
    assert result["verdict"] == "CE"
    assert "static void main" in result["message"]


@pytest.mark.sampled
@pytest.mark.parametrize("language", ["python", "java", "rust", "go"])
def test_a_shim_is_seen_through(kata, language):
    arguments = probe(kata, language, "echo 7")
    tool = LANGUAGES[language][0]
    real, usual = require(kata, tool), os.environ[USERS_PATH]
    script = f'#!/bin/sh\necho a warning >&2\nPATH="{usual}" exec "{real}" "$@"\n'
    shim = kata.write(f"shims/{tool}", script)
    shim.chmod(0o755)
    path = {"PATH": f"{shim.parent}:{usual}"}
    assert kata.judge(*arguments, env=path)["verdict"] == "AC"
    shim.write_text("#!/bin/sh\necho no version is set >&2\nexit 1\n")
    assert f"{tool} does not work" in kata.refusal("judge", *arguments, env=path)


def test_the_standard_and_flags_reach_the_compiler(kata):
    source = '#include <cstdio>\nint main() { printf("%ld %d\\n", __cplusplus, A + B); }'
    arguments = kata.tests(("", "201402 3\n")), kata.write("a.cpp", source), "--flags=-DA=1 -DB=2"
    assert kata.judge(*arguments, "--std", "c++14")["verdict"] == "AC"
    assert kata.judge(*arguments)["verdict"] == "WA"


def test_a_user_adds_a_language_and_changes_one(each_user):
    with_table(
        each_user,
        """
        [shell]
        extensions = [".sh"]
        tools = ["bash"]
        compile = ["{tool}", "-n", "{sources}"]
        run = ["{tool}", "{folder}/{source}"]
        [c]
        flags = ["-DANSWER=3"]
        """,
    )
    tests = each_user.tests(("1 2\n", "3\n"))
    for name, source, verdict in (
        ("a.sh", "read a b; echo $((a + b))", "AC"),
        ("b.sh", "if then", "CE"),
        ("a.c", '#include <stdio.h>\nint main() { printf("%d", ANSWER); }', "AC"),
    ):
        assert each_user.judge(tests, each_user.write(name, source))["verdict"] == verdict


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("[x", "languages.toml: "),
        ('[x]\nextensions = [".x"]', "languages.toml: x: missing key `tools`"),
        ("[python]\ncolour = 1", "languages.toml: python: unknown key `colour`"),
        ('[python]\nrun = "python3 {source}"', "languages.toml: python.run: expected"),
        ('[python]\nextensions = ["py"]', "start with a dot"),
        ('[python]\ncrash_report = "("', "not a pattern"),
        ('[x]\nextensions = [".x"]\ntools = ["sh"]', "needs `compile` or `run`"),
        ('[python]\ntools = ["no-such-tool"]', "needs no-such-tool, which was not found"),
        ('[python]\ncompile = ["no-such-tool"]', "no-such-tool: No such file"),
    ],
)
def test_a_bad_entry_gets_one_line(kata, table, cause):
    with_table(kata, table)
    assert cause in kata.refusal("judge", kata.tests(("", "")), kata.write("a.py", ""))
