"""Gives each part of the archive a folder with its licence."""

import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import rattler
from tools.dist import conda

Part = tuple[str, list[Path]]  # its name and version, and the texts of its licence

_PREFACE = """\
Each folder holds the licence of one part of this archive. None of the parts was changed, except
by removing files and debugging symbols. Their sources are on PyPI and with conda-forge, under
these names. SQLite is in the public domain.

lib/kata/bin/kata-runner is linked statically with the GNU C Library (sysroot_linux-64, under the
LGPL). Its whole source is judge/native in kata's repository, and `make dist` links it again.
"""


def _texts(package: rattler.PrefixRecord) -> list[Path]:
    folder = Path(package.extracted_package_dir or "")
    installed = [folder / name for name in package.files if "share/licenses/" in str(name)]
    return [*folder.glob("info/licenses/*"), *installed]


def _of_conda(python: Path, gcc: Path, taken: set[Path]) -> Iterator[Part]:
    # The packages of GCC's libraries leave out the GPL, to which their exception refers.
    texts = {text.name: text for each in conda.packages_in(gcc) for text in _texts(each)}
    of_gcc = [texts["COPYING3"], texts["RUNTIME.LIBRARY.EXCEPTION"]]
    for prefix in (python, gcc):
        for package in conda.packages_in(prefix):
            terms = package.license or ""
            if terms != "blessing" and any(prefix / name in taken for name in package.files):
                name = f"{package.name.normalized}-{package.version}"
                yield name, of_gcc if "GCC-exception" in terms else _texts(package)


def _of_wheels(folder: Path) -> Iterator[Part]:
    for wheel in folder.glob("*.dist-info"):
        yield wheel.stem, [path for path in wheel.rglob("*") if re.match("LICEN|COPY", path.name)]


def gather(top: Path, python: Path, gcc: Path, taken: set[Path]) -> None:
    """`taken` are the files of the two conda environments that went into `top`."""
    for name, texts in (*_of_conda(python, gcc, taken), *_of_wheels(top / "lib")):
        if not texts:
            sys.exit(f"{name} has no licence file")
        (top / "licences" / name).mkdir(parents=True, exist_ok=True)
        for path in texts:
            shutil.copy(path, top / "licences" / name)
    (top / "licences/README").write_text(_PREFACE)
