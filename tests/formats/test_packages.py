"""ICPC and Polygon packages."""

import pytest

from formats.downloads import cases, names, pairs, polygon_xml, under, zipped
from kata.problem import MUST_PASS, Comparison, Limits
from kata.text.wording import say
from support.harness import told

DATA = pairs("data/sample/1", "data/secret/2", "data/secret/big/3", answer=".ans")
NEWER = "problem_format_version: 2025-09\n"
POLYGON_TESTS = dict.fromkeys(["tests/01", "tests/01.a"], "")


def expectations(solution):
    return [
        (" ".join(sorted(each.permitted)), " ".join(sorted(each.required)), each.group)
        for each in solution.expectations
    ]


def test_legacy_defaults(read):
    extras = {"data/sample/1.out": "shown", "data/invalid_input/4.in": "", "attachments/5.in": ""}
    files = DATA | extras | {"problem.yaml": "name: 2048", "submissions/accepted/a.cpp": ""}
    problem = read({"a.kpp": zipped(under("sum", files))}, "a.kpp")
    assert (problem.id, problem.title, problem.layout) == ("sum", "2048", "ICPC legacy")
    assert names(problem) == {"sample": ["1"], "secret": ["2"], "secret/big": ["3"]}
    assert problem.check == Comparison("tokens", ignore_case=True)
    assert (problem.time_multiplier, problem.assumed, problem.notes) == (5, {"time", "memory"}, ())
    assert (problem.solutions[0].role, problem.solutions[0].expectations) == (
        "variant",
        (MUST_PASS,),
    )


@pytest.mark.parametrize(
    "files",
    [
        {".timelimit": "1.5\r\n"},
        {"domjudge-problem.ini": "name = Sum\ntimelimit='1.5' ; seconds"},
        {"problem.yaml": NEWER + "limits: {time_limit: 1.5}"},
    ],
)
def test_a_stated_time_limit(read, files):
    problem = read(DATA | files | {"submissions/accepted/a.cpp": ""})
    assert (problem.limits.seconds, problem.time_multiplier) == (1.5, None)
    assert "time" not in problem.assumed


def test_legacy_flags_add_up(read):
    problem = read(
        DATA
        | {"problem.yaml": "validator_flags: case_sensitive space_change_sensitive"}
        | {"data/secret/testdata.yaml": "output_validator_flags: float_absolute_tolerance 1e-3"}
    )
    strict = {"mode": "tokens", "same_spacing": True}
    assert problem.check == Comparison(**strict, absolute_tolerance=1e-3, tolerant_integers=True)
    assert [case.check for case in cases(problem)] == [Comparison(**strict), None, None]


def test_a_case_overrides_the_arguments_of_its_group(read):
    problem = read(
        DATA
        | {"problem.yaml": NEWER + "limits: {memory: 512, output: 4}\nname: {sv: Summa, en: Sum}"}
        | under("output_validator", {"a.cpp": "", "b.cpp": "int main() {}", "b.h": ""})
        | {"data/secret/test_group.yaml": "output_validator_args: [group, 1]"}
        | {"data/secret/2.yaml": "output_validator_args: [case]"},
        "problem.yaml",
    )
    arguments = [(case.check or problem.check).arguments for case in cases(problem)]
    assert arguments == [(), ("case",), ("group", "1")]
    assert [path.name for path in (problem.check.source, *problem.check.companions)] == [
        "b.cpp",
        "a.cpp",
    ]
    assert (problem.title, problem.limits) == ("Sum", Limits(2, 512, 4))


@pytest.mark.parametrize(
    ("manifest", "source"),
    [
        ("validation: custom interactive", "output_validators/talk/talk.cpp"),
        (NEWER + "type: [interactive]", "output_validator/talk.py"),
    ],
)
def test_interactive(read, manifest, source):
    problem = read(DATA | {"problem.yaml": manifest, source: ""})
    assert (problem.task.interactor.source.stem, problem.task.interactor.protocol) == (
        "talk",
        "icpc",
    )
    assert isinstance(problem.check, Comparison)


def test_a_legacy_validator_is_used_only_if_asked_for(read):
    assert isinstance(read(DATA | {"output_validators/v.cpp": ""}).check, Comparison)


@pytest.mark.parametrize(
    ("manifest", "label", "source", "permitted", "required"),
    [
        ("", "wrong_answer", "", "AC PE WA", "PE WA"),
        ("", "time_limit_exceeded", "", "AC PE TLE WA", "TLE"),
        ("", "run_time_error", "", "AC MLE OLE PE RE TLE WA", "MLE OLE RE"),
        ("", "mixed", "// @EXPECTED_RESULTS@: CORRECT, TIMELIMIT", "AC TLE", ""),
        (NEWER, "time_limit_exceeded", "", "AC TLE", "TLE"),
        (NEWER, "run_time_error", "", "AC MLE OLE RE", "MLE OLE RE"),
        (NEWER, "brute_force", "", "AC MLE OLE RE TLE", "MLE OLE RE TLE"),
    ],
)
def test_labels(read, manifest, label, source, permitted, required):
    problem = read(DATA | {"problem.yaml": manifest, f"submissions/{label}/a.cpp": source})
    assert expectations(problem.solutions[0]) == [(permitted, required, None)]
    assert problem.solutions[0].role == "wrong"


def test_submissions_yaml(read):
    rules = """
        time_limit_exceeded: {permitted: [AC, TLE, WA]}
        "*/{a,b}.cpp": {sample: {permitted: [AC]}, secret/2: {required: [TLE]}}
        other/*: {required: [WA]}"""
    files = {"submissions.yaml": rules, "time_limit_exceeded/a.cpp": ""}
    problem = read(DATA | {"problem.yaml": NEWER} | under("submissions", files))
    assert expectations(problem.solutions[0]) == [
        ("AC PE TLE WA", "TLE", None),
        ("AC", "", "sample"),
    ]
    assert told(problem.notes) == [("unchecked_labels", ("secret/2",))]


def test_what_cannot_be_judged_is_flagged(read):
    sources = [
        "accepted/one/a.py",
        "accepted/two/a.c",
        "accepted/two/b.c",
        "other/c.c",
    ]
    files = under(
        "submissions", dict.fromkeys(sources, "") | {"accepted/n.c": "{{n}}", "accepted/x.cob": ""}
    )
    problem = read(DATA | files | {"problem.yaml": NEWER + "type: scoring\nconstants: {n: 1}"})
    assert [solution.name for solution in problem.solutions] == ["accepted/one"]
    for words in ("accepted/two", "accepted/n.c", "other/c.c", "x.cob"):
        assert any(words in say(note) for note in problem.notes)


def test_included_code_is_the_grader(read):
    files = dict.fromkeys(["include/cpp/g.cpp", "include/cpp/g.h", "submissions/accepted/a.py"], "")
    problem = read(DATA | files | {"problem.yaml": "limits: {code: 1}"})
    assert [path.name for path in problem.grader.sources] == ["g.cpp"]
    assert problem.source_kib == 1
    assert told(problem.notes)[0] == ("not_for_grader", ("accepted/a.py",))


def test_python_2_is_left_out(read):
    problem = read(DATA | {"submissions/accepted/a.py": "#!/usr/bin/env python2\nprint 3"})
    assert (problem.solutions, problem.time_multiplier) == ((), None)
    assert told(problem.notes)[0] == ("python_2", ("accepted/a.py",))


def test_a_part_of_a_package_has_the_rules_of_the_whole(read):
    problem = read(DATA | {"problem.yaml": "limits: {time_limit: 7}"}, "data/secret")
    assert (list(names(problem)), problem.limits.seconds) == (["secret", "secret/big"], 7)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"problem.yaml": NEWER + "type: multi-pass"}, "multi-pass"),
        ({"problem.yaml": NEWER + "type: submit-answer"}, "submit-answer"),
        ({"problem.yaml": "problem_format_version: 2099-01"}, "2099-01"),
        ({"problem.yaml": "validation: custom"}, "needs an output validator"),
        ({"problem.yaml": "validator_flags: float_tolerance"}, "followed by a number"),
        ({"problem.yaml": "validator_flags: sloppy"}, "no flag 'sloppy'"),
        ({"problem.yaml": "limits: {time_multiplier: 0}"}, "time multiplier"),
        ({"static_validator/a.py": ""}, "static_validator/"),
        ({"problem.yaml": "type: scoring\nscoring: {objective: min}"}, "objective: min"),
        ({"data/secret/testdata.yaml": "accept_scores: 5"}, "unknown key `accept_scores`"),
        ({".timelimit": "1,5"}, ".timelimit"),
        ({"include/java/Grader.java": ""}, "other than C++"),
        ({"problem.yaml": "limits: {time_resolution: 0}"}, "time_resolution"),
        ({"data/secret/2.yaml": "args: [x]"}, "`args`"),
        ({"data/secret/2.files/x": ""}, "extra input files"),
        ({"problem.yaml": NEWER, "output_validator/run": ""}, "run script"),
        ({"problem.yaml": NEWER} | under("output_validators", {"a.c": "", "b.c": ""}), "several"),
        (
            under("submissions", {"submissions.yaml": f"'{'{a,b}' * 20}': {{}}", "x/a.c": ""}),
            "patterns expand",
        ),
    ],
)
def test_icpc_refusals(refusal, files, cause):
    assert cause in refusal(DATA | files)


def test_ungenerated_tests(refusal):
    files = {"problem.yaml": "", "data/sample/1.in": "", "generators/generators.yaml": ""}
    assert "not generated" in refusal(files)
    manifest = polygon_xml(tests='<test/><test method="generated"/>')
    assert "tests/02 is not generated" in refusal(POLYGON_TESTS | {"problem.xml": manifest})


def test_a_stock_checker_that_reads_an_interactors_output_needs_its_source(read, refusal):
    assets = """<checker name="std::ncmp.cpp"><source path="c.cpp"/></checker>
        <interactor><source path="i.cpp"/></interactor>"""
    files = POLYGON_TESTS | {"problem.xml": polygon_xml(assets=assets), "i.cpp": ""}
    assert "'std::ncmp.cpp' without its source" in refusal(files)
    assert read(files | {"c.cpp": ""}).check.source.name == "c.cpp"


def test_polygon(read):
    assets = """<checker type="testlib"><source path="files/c.cpp"/></checker>
        <interactor><source path="files\\i.cpp"/></interactor><solutions>
        <solution tag="main"><source path="s/a.cpp"/></solution>
        <solution tag="memory-limit-exceeded"><source path="s/b.cpp"/></solution>
        <solution tag="do-not-run"><source path="s/c.cpp"/></solution></solutions>"""
    manifest = polygon_xml(
        judging='input-file="a.in" output-file=""',
        tests='<test group="0"/><test group="1" points="5.0"/>',
        assets=assets,
    )
    sources = ["files/c.cpp", "files/i.cpp", "s/a.cpp", "s/b.cpp", "s/c.cpp", "tests/02"]
    problem = read(POLYGON_TESTS | dict.fromkeys(sources, "") | {"problem.xml": manifest})
    assert (problem.id, problem.title, problem.limits) == ("sum", "Sum", Limits(1.5, 128))
    assert names(problem) == {"0": ["01"], "1": ["02"]}
    assert [bool(case.answer) for case in cases(problem)] == [True, False]
    assert (problem.check.source.name, problem.task.interactor.source.name) == ("c.cpp", "i.cpp")
    assert [expectations(each) for each in problem.solutions] == [
        [("AC", "", None)],
        [("AC MLE", "MLE", None)],
    ]
    assert "s/c.cpp" in problem.notes[0].fields["names"]


def test_polygon_uses_a_standard_checker_if_it_can_be_built(read):
    assets = '<checker name="std::wcmp.cpp" type="testlib"><source path="check.cpp"/></checker>'
    files = POLYGON_TESTS | {"problem.xml": polygon_xml(assets=assets), "check.cpp": ""}
    assert read(files).check == Comparison("tokens")
    assert read(files | {"files/testlib.h": ""}).check.source.name == "check.cpp"


@pytest.mark.parametrize(
    ("manifest", "cause"),
    [
        (polygon_xml(judging='run-count="2"'), "multi-pass"),
        (polygon_xml(files='<file path="g.py" for-types="python.*"/>'), "other than C++"),
        (polygon_xml(assets='<checker type="ejudge"><source path="c"/></checker>'), "ejudge"),
        (polygon_xml().replace("tests/%02d<", "../%02d<"), "leads outside"),
        (polygon_xml().replace("%02d<", "%0999999999d<"), "not a path pattern"),
        (polygon_xml().replace("1500", "soon"), "time-limit: expected"),
        (polygon_xml(tests=""), "no tests"),
        ("<problem/>", "missing key `judging`"),
    ],
    ids=lambda value: value[:20],
)
def test_polygon_refusals(refusal, manifest, cause):
    assert cause in refusal(POLYGON_TESTS | {"problem.xml": manifest})
