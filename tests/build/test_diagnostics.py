"""What the judge makes of a C++ build's errors, with each compiler."""

import subprocess
import tempfile
from pathlib import Path

import pytest

from kata.build import diagnostics, warnings
from kata.text.wording import say
from support import optional


@pytest.fixture(params=["g++", "clang++"])
def compile_error(kata, request):
    def message_for(source):
        kata.write("bad.cpp", source)
        compiler = {"CXX": optional.program(request.param)}
        result = kata.judge(kata.tests(("", "")), "bad.cpp", env=compiler)
        assert result["verdict"] == "CE"
        return result["message"]

    return message_for


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("", "no function called main"),
        ("int mian() { return 0; }", "no function called main"),
        (
            "int a[99999][9999], b[99999][9999];"
            "int main(int n, char**) { a[n][n] = b[n][1]; return a[1][1] + b[2][2]; }",
            "global arrays take more than 2 GiB",
        ),
        ("int f(int); int main() { return f(1); }", "f(int)"),
    ],
)
def test_a_link_error_is_short_and_in_the_users_terms(compile_error, source, words):
    *cause, _ = compile_error(source).splitlines()
    assert words in " ".join(cause)
    assert len(cause) <= 2
    assert "/work/" not in " ".join(cause)


@pytest.mark.sampled
def test_a_template_error_keeps_its_cause_and_loses_the_librarys_details(compile_error):
    message = compile_error(
        "#include <algorithm>\n#include <vector>\nstruct Point {};\n"
        "int main() { std::vector<Point> v(3); std::sort(v.begin(), v.end()); }\n"
    )
    start = message.splitlines()[:4]
    assert any("error:" in line and "Point" in line for line in start)
    assert any(line.startswith("bad.cpp:4:") for line in start)
    assert "included from" not in message
    assert "note: candidate" not in message


@pytest.mark.sampled
def test_a_clash_with_the_librarys_name_shows_both_sides(compile_error):
    message = compile_error(
        "#include <algorithm>\nusing namespace std;\nint count;\nint main() { return count; }\n"
    )
    assert "bad.cpp:3:5: note" in message
    assert "std::count" in message


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("int a；".encode(), "； (fullwidth semicolon)"),
        ("int a = 1；".encode("gbk"), "； (fullwidth semicolon)"),
        ("char b = ‘b’;".encode(), "‘ (left single quotation mark)"),
    ],
)
def test_chinese_punctuation_in_code_is_named(compile_error, code, named):
    assert compile_error(b"int main() {\n" + code + b"\n}\n").startswith(f"Line 2 has {named}")


def test_chinese_punctuation_outside_code_is_not_blamed(compile_error):
    source = '// 注释，\n/* 一；\n二。 */ auto s = "\\"！", r = R"(\n？)";\nint main() { oops; }\n'
    message = compile_error(source)
    assert "oops" in message
    assert "Retype" not in message


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("int main() {\n  int a = 1\n  return a;\n}", "A `;` seems to be missing on line"),
        ("int main() {\n  if (1 { }\n}", "A `)` seems to be missing on line 2"),
        ("void f() {\n  if (1) { // }\n}\nint main() {}", "There are more opening braces"),
        ("int main() {\n  }\n  return 0;\n}", "There are more closing braces"),
        ("int main() {\n  void f() {}\n}", "Line 2 defines a function inside"),
        ("int main() { f(); }\nvoid f() {}", "`f` is not known on line 1"),
        ("#include <iostram>", "The header iostram on line 1"),
        ("void main() {}", "Write `int main`"),
    ],
)
def test_a_beginners_error_is_put_into_words_first(compile_error, source, words):
    assert compile_error(source).startswith(words)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("source", "words"),
    [
        ('int main() { printf(""); }', "#include <cstdio>`"),
        ("#include <iostream>\nint main() { int n; std::cin << n; }", "箭头写反了"),
        ('int main() { auto s = "}', "引号没有配对"),
        ("#include <iostream>\nint main() { cout << 1; }", "`std::cout`"),
        ("int main() { return 0； }", "（中文分号）"),
    ],
)
def test_it_is_in_chinese_too(kata, source, words):
    shown = kata("judge", kata.tests(("", "")), kata.write("bad.cpp", source), "--lang", "zh")
    assert words in shown.stdout


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("std::cin >> &n", "cannot read"),
        ("std::cin >> n >> row", "cannot read"),
        ("std::cout << n << list", "cannot print"),
        ("std::cin >> n << n", "wrong way"),
    ],
)
def test_a_stream_that_cannot_take_a_value_gets_one_error(compile_error, statement, words):
    start = "#include <iostream>\n#include <vector>\nint n, row[9]; std::vector<int> list;\n"
    message = compile_error(f"{start}int main() {{ {statement}; }}")
    assert words in message
    assert message.count("error:") == 1


def test_void_main_is_named_where_c_lets_it_compile(kata):
    kata.write("old.c", '#include <stdio.h>\nvoid main() { printf("yes\\n"); }')
    assert "not `void main`" in kata.judge(kata.tests(("", "yes\n")), "old.c")["message"]


def compiler_says(compiler, language, body):
    start = "#include <stdio.h>\ntypedef long long ll; int n, *p; ll row[9]; char c, a[9];\n"
    source = f"{start}int main() {{\n{body};\n}}"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.x").write_text(source)
        command = [optional.program(compiler), "-x", language, "-fsyntax-only", "-Wformat", "a.x"]
        return subprocess.run(command, cwd=folder, capture_output=True).stderr, source


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
@pytest.mark.parametrize(
    ("statement", "is_missing"),
    [
        ('scanf("%d", n)', True),
        ('scanf("%d %lld", &n,\n row[1])', True),
        ('scanf(" %c", c)', True),
        ('printf("%s", n)', False),
        ('scanf("%s", c)', False),
        ('scanf("%d", row)', False),
    ],
)
def test_a_missing_ampersand_is_told_from_other_faults_of_format(compiler, statement, is_missing):
    (warning,) = warnings.worth_showing(compiler_says(compiler, "c++", statement)[0], "a.x", [])
    assert ("`&` is missing" in say(warning)) == is_missing


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
@pytest.mark.parametrize(
    ("statement", "is_string"),
    [
        ('a[n] = "N"', True),
        ('char d = "N"', True),
        ('if (a[n] == "N") return 1', True),
        ('switch (c) { case "N": break; }', True),
        ('n = "N"', False),
        ('if (p == 1) puts("N")', False),
    ],
)
def test_a_string_in_place_of_a_character_is_named(compiler, statement, is_string):
    errors, source = compiler_says(compiler, "c++", statement)
    said = "".join(map(say, diagnostics.explained(errors.decode(), source)[1]))
    assert (said.startswith('"N" on line 4 is a string') and "'N'" in said) == is_string


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
@pytest.mark.parametrize("statement", ['a[n] = "N"', 'if (a[n] == "N") return 1'])
def test_in_c_that_is_a_warning(compiler, statement):
    printed, source = compiler_says(compiler, "c", statement)
    said = warnings.worth_showing(printed, "a.x", [])
    (first, *_) = said or diagnostics.explained(printed.decode(), source)[1]  # newer ones refuse it
    assert say(first).startswith('"N" on line 4 is a string')


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("#include <bits\\stdc++.h>", "windows_path"),
        ("#include <Bits/stdc++.h>", "windows_path"),
        ("#include <dits/stdc++.h>", None),
        ("dfs(int a) { return a; }", "no_return_type"),
        ('#include <cstdio>\nint main() {\nfreopen("a.in", "r".stdin); }', "malformed_freopen"),
        ("#include <cstdio>\nint main() {\nfreopen('a.in', 'r', stdin); }", "malformed_freopen"),
    ],
)
def test_the_slips_that_exams_see_are_named(tmp_path, source, kind):
    (tmp_path / "a.cpp").write_text(source)
    command = ["g++", "-fsyntax-only", "a.cpp"]
    errors = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr
    assert [each.kind for each in diagnostics.explained(errors, source)[1]] == [kind] * bool(kind)


def test_a_source_that_speaks_of_a_full_disk_is_only_a_compile_error(kata):
    source = kata.write("liar.c", "#error write: No space left on device\n")
    assert kata.judge(kata.tests(("", "1")), source)["verdict"] == "CE"
