import pytest

from formats.downloads import PAIR, names, pairs, under, write, zipped
from kata.formats.contests import problem_folders
from kata.formats.detect import read_tests


@pytest.mark.parametrize(
    ("stems", "expected"),
    [
        ("apple/apple1 road/road1", "apple:apple road:road"),
        ("down/day1/apple/1 down/day1/road/1", "apple:down/day1/apple road:down/day1/road"),
        ("T1/apple1 2-Road/road1", "road:2-Road apple:T1"),
        ("1/apple1 2/road1", "apple:1 road:2"),
        ("A/1 B/1 G/1", "A:A B:B G:G"),
        ("1001/1 1002/1", "1001:1001 1002:1002"),
        ("apple/1 max/1 road/1", "apple:apple max:max road:road"),
        ("苹果/1 道路/1", "苹果:苹果 道路:道路"),
        ("one/test/sample-1 two/test/sample-1", "one:one two:two"),
        ("a/sample/1 a/secret/1 b/subtask1/1 b/subtask2/1", "a:a b:b"),
        ("data/a/1 data/b/1 down/a/1 down/b/1", "a:data/a b:data/b"),
        ("day1/a/1 day1/b/1 day2/a/1", "day1/a:day1/a b:day1/b day2/a:day2/a"),
        ("old/2020/round/x/1 new/1", "new:new x:old/2020/round/x"),
        ("apple1 apple2 road1 road2", "apple:. road:."),
    ],
)
def test_each_problem_of_a_contest_is_found(tmp_path, refusal, stems, expected):
    files = pairs(*stems.split())
    found = problem_folders(write(tmp_path / "exam", files))
    places = [f"{name}:{path.relative_to(tmp_path / 'exam')}" for name, path in found.items()]
    assert places == expected.split()
    assert " exam`" in refusal(files)
    assert "unpack it" in refusal({"a.zip": zipped(files)}, "a.zip")


@pytest.mark.parametrize(
    "stems",
    [
        "apple/apple1 apple/apple2",
        "sample/1 secret/1",
        "sample/1 chain/1 star/1",
        "sample/1 secret/chain/1 secret/star/1",
        "subtask1/subtask1_1 subtask2/subtask2_1",
        "small/small1 large/large1 hack/hack1",
        "1/1 2/1 3/1",
        "n10/apple1 n1000/apple2",
        "子任务1/1 子任务2/1",
        "sample1 sample2 apple1 apple2",
        "random1 random2 chain1 chain2",
    ],
)
def test_the_groups_of_one_problem_are_no_contest(tmp_path, read, stems):
    files = pairs(*stems.split())
    assert problem_folders(write(tmp_path / "one", files)) == {}
    assert len(read(files).cases) == len(stems.split())


def test_packages_and_zips_are_problems_whatever_their_names(tmp_path):
    files = pairs("small/1", "large/1") | {"small/problem.toml": ""}
    assert list(problem_folders(write(tmp_path / "a", files))) == ["large", "small"]
    files = under("day1", {"apple.zip": zipped(PAIR), "road.zip": zipped(PAIR)})
    assert sorted(problem_folders(write(tmp_path / "b", files))) == ["apple", "road"]


def test_a_problem_among_others_in_one_folder_is_read_by_its_name(tmp_path):
    folder = write(tmp_path / "data", pairs("apple1", "apple2", "road1", "road2"))
    assert names(read_tests(folder, tmp_path, name="road")) == {"tests": ["road1", "road2"]}


def test_a_manifest_says_that_folders_are_groups(read):
    assert list(names(read(pairs("A/1", "B/1") | {"problem.toml": ""}))) == ["A", "B"]
