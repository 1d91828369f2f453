"""What a student does with the archive. session.sh runs this on the archive's own Python."""

# ruff: noqa: PT009 - it runs where there is no pytest
import json
import os
import pty
import re
import select
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

TOP = Path(sys.executable).parents[2]
KATA = TOP / "kata"
SOLUTIONS = TOP / "lib/kata/catalogue/solutions"
PATIENT = ("--time-limit", "20")  # emulation is slow

PERMUTATIONS_PY = """\
def search(chosen):
    if len(chosen) == n:
        print("".join(map(str, chosen)))
    for number in range(1, n + 1):
        if number not in chosen:
            search([*chosen, number])
n = int(input())
search([])
"""
NEVER_UNMARKS = """\
#include <cstdio>
int n, chosen[10];
bool used[10];
void search(int depth) {
    if (depth == n) {
        for (int i = 0; i < n; i++) printf("%d", chosen[i]);
        puts("");
        return;
    }
    for (int i = 1; i <= n; i++) {
        if (used[i]) continue;
        used[i] = true;
        chosen[depth] = i;
        search(depth + 1);
    }
}
int main() {
    scanf("%d", &n);
    search(0);
}
"""


class Student(unittest.TestCase):
    def setUp(self):
        os.chdir(tempfile.mkdtemp(prefix="我的 练习", dir=Path.home()))
        self.environment = dict(os.environ)

    def shell(self, line, status=0):
        done = subprocess.run(
            line, shell=True, env=self.environment, input="", capture_output=True, text=True
        )
        self.assertEqual(done.returncode, status, f"{line}\n{done.stdout}{done.stderr}")
        return done.stdout or done.stderr

    def kata(self, *words, status=0):
        return self.shell(shlex.join(map(str, (KATA, *words))), status)

    def keep_only(self, *programs):
        """As on a machine that has no others, and so has built nothing yet."""
        Path("bin").mkdir()
        for name in programs:
            Path("bin", name).symlink_to(shutil.which(name))
        self.environment |= {"PATH": os.path.abspath("bin"), "XDG_CACHE_HOME": os.getcwd()}

    def write_tests(self, *pairs):
        Path("tests").mkdir()
        for number, (given, answer) in enumerate(pairs, 1):
            Path(f"tests/{number}.in").write_text(f"{given}\n")
            Path(f"tests/{number}.out").write_text(f"{answer}\n")

    def wait_on_screen(self, text, *words):
        ours, theirs = pty.openpty()
        environment = self.environment | {"TERM": "xterm", "COLUMNS": "100", "LINES": "40"}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        shown, deadline = b"", time.monotonic() + 60
        with subprocess.Popen([KATA, *words], env=environment, **streams) as process:
            while text not in shown and process.poll() is None and time.monotonic() < deadline:
                if select.select([ours], [], [], 1)[0]:
                    shown += os.read(ours, 1 << 16)
            process.kill()
        os.close(ours)
        os.close(theirs)
        self.assertIn(text, shown)


class FirstSteps(Student):
    def test_doctor(self):
        printed = self.kata("doctor")
        for row in ("Sandbox +yes +namespaces", r"C\+\+ +yes", "Python +yes", "Sanitizers +yes"):
            self.assertRegex(printed, row)

    def test_judge(self):
        self.kata(
            "judge", "n-queens", SOLUTIONS / "n-queens/pruned.cpp", *PATIENT, "--case", "small/04"
        )
        Path("排列.py").write_text(PERMUTATIONS_PY)
        self.kata("judge", "permutations", "排列.py", *PATIENT, "--case", "small/03")

    def test_trace(self):
        printed = self.kata("trace", "n-queens", "pruned", "--case", "small/04", "--html", "a.html")
        self.assertIn("17 calls", printed)
        self.assertIn("<html", Path("a.html").read_text())

    def test_why(self):
        Path("mine.cpp").write_text(NEVER_UNMARKS)
        printed = self.kata("why", "permutations", "mine.cpp", "--budget", "600", status=1)
        self.assertRegex(printed, r"mine\.cpp:1[24]")


class Confinement(Student):
    def test_a_solution_keeps_to_its_own_folder(self):
        diary = Path("diary").absolute()
        diary.write_text("private")
        deeds = [f"{deed} {diary}" for deed in ("read", "write", "chmod")]
        deeds += [f"read {Path.cwd()}/tests/1.out", f"write {Path.home()}/litter"]
        deeds += [f"read {SOLUTIONS}/n-queens/naive.cpp", "socket -"]
        deeds += [f"signal {os.getpid()}", f"read /proc/{os.getpid()}/environ"]
        self.write_tests(*((deed, "refused") for deed in deeds), ("write scratch", "done"))

        def verdicts(*options, status):
            words = ("tests", "/given/trespasser.c", "--all", "--json", *PATIENT, *options)
            (result,) = json.loads(self.kata("judge", *words, status=status))["results"]
            return [case["verdict"] for case in result["cases"]]

        self.assertEqual(verdicts(status=0), ["AC"] * (len(deeds) + 1))
        # Each deed succeeds with no sandbox, so it is the sandbox that refused.
        self.assertEqual(verdicts("--tier", "limits", status=1), ["WA"] * len(deeds) + ["AC"])

    def test_its_own_python_is_confined_too(self):
        self.write_tests((Path("tests/1.out").absolute(), False), (sys.executable, True))
        Path("peek.py").write_text("import os\nprint(os.path.exists(input()))\n")
        self.kata("judge", "tests", "peek.py", *PATIENT)


class TheRest(Student):
    def test_every_command_starts(self):
        commands = re.findall(r"(?m)^  ([a-z]+)  ", self.kata("--help"))
        self.assertGreater(len(commands), 15)
        for command in commands:
            self.assertIn("示例", self.kata(command, "--help", "--lang", "zh"))

    def test_the_course(self):
        self.assertIn("n-queens", self.kata("list"))
        self.assertIn("全排列", self.kata("show", "permutations", "--lang", "zh"))
        self.kata("start", "permutations")
        self.kata("hint", "permutations")
        Path("practice/permutations.cpp").write_text(NEVER_UNMARKS)
        self.wait_on_screen(b"WA", "watch", "permutations", "practice/permutations.cpp")
        self.wait_on_screen(b"WA", "learn", "permutations")

    def test_a_contestants_and_a_setters_commands(self):
        Path("mine.cpp").write_text(NEVER_UNMARKS)
        self.assertIn("WA", self.kata("stress", "permutations", "mine.cpp", status=1))
        self.kata("forget", "permutations")
        self.assertEqual(
            self.kata("run", "n-queens", SOLUTIONS / "n-queens/pruned.cpp", "--case", "small/04")[
                0
            ],
            "2",
        )
        self.kata("export", "n-queens", "queens.zip")
        self.kata("judge", "queens.zip", SOLUTIONS / "n-queens/bitmask.cpp", *PATIENT)

    def test_a_crash_is_traced_to_its_line(self):
        self.write_tests((1, 1))
        Path("crash.cpp").write_text("int* volatile nowhere;\nint main() {\nreturn *nowhere;\n}\n")
        self.assertIn("crash.cpp:3", self.kata("judge", "tests", "crash.cpp", status=1))

    def test_printed_commands_can_be_typed(self):
        printed = self.kata("judge", "no-such-kata", status=2)
        self.assertIn("n-queens", self.shell(re.search("`(.*list)`", printed)[1]))

    def test_a_link_to_it_works(self):
        Path("bin").mkdir()
        Path("bin/kata").symlink_to(KATA)
        self.assertIn("`kata list`", self.shell("PATH=bin:$PATH kata judge no-such-kata", 2))

    def test_a_stick_where_nothing_may_run(self):
        Path("排列.py").write_text(PERMUTATIONS_PY)
        self.shell("/tmp/stick/kata --version", status=126)
        self.shell("sh /tmp/stick/kata judge permutations 排列.py --case small/03")

    def test_python_needs_no_compiler(self):
        self.keep_only("sh")
        self.assertRegex(self.kata("doctor"), r"C\+\+ +no .*install g\+\+")
        Path("right.py").write_text(PERMUTATIONS_PY)
        Path("wrong.py").write_text(PERMUTATIONS_PY.replace("1, n + 1", "n, 0, -1"))
        self.kata("judge", "permutations", "right.py", *PATIENT)  # it has generated tests
        self.assertIn("WA", self.kata("judge", "construct-queens", "wrong.py", status=1))
        self.assertIn("calls", self.kata("trace", "permutations", "right.py"))
        self.assertIn("WA", self.kata("stress", "permutations", "wrong.py", status=1))

    def test_c_needs_no_cpp_compiler(self):
        self.keep_only("sh", "gcc", "as", "ld", "ldd")
        in_c = NEVER_UNMARKS.replace("<cstdio>", "<stdio.h>\n#include <stdbool.h>")
        Path("mine.c").write_text(in_c)
        self.assertIn("calls", self.kata("trace", "permutations", "mine.c"))
        printed = self.kata("why", "permutations", "mine.c", "--budget", "600", status=1)
        self.assertRegex(printed, r"mine\.c:1[35]")


if __name__ == "__main__":
    unittest.main()
