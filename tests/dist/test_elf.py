"""The check that keeps out of the archive what an old machine could not load."""

import subprocess

import pytest
from tools.dist.elf import unmet_needs


@pytest.mark.parametrize(
    ("call", "flags", "needs"),
    [
        ("memfd_create", [], []),  # new in glibc 2.27
        ("statx", [], ["a.so needs GLIBC_2.28"]),
        ("_ZSt9terminatev", ["-lstdc++"], ["a.so needs libstdc++.so.6"]),
    ],
)
def test_a_need_beyond_the_oldest_glibc_is_named(tmp_path, call, flags, needs):
    source = f"void {call}(); void f() {{ {call}(); }}"
    command = ["gcc", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / "a.so", *flags]
    subprocess.run(command, input=source, text=True, check=True)
    assert list(unmet_needs(tmp_path)) == needs
