"""Writes a kata's ICPC package into a zip."""

import os
import stat
import zipfile
from pathlib import Path

from kata.authoring.icpc_package import IcpcPackage
from kata.files.atomic import publish
from kata.files.cache import key_of
from kata.judge.workbench import Workbench
from kata.problem.katas import Kata
from kata.text.facts import progress, refusal


def _mark(archive: zipfile.ZipFile) -> bytes:
    """The archive's comment. It no longer fits once someone has changed the contents."""
    contents = [(entry.filename, entry.CRC) for entry in archive.infolist()]
    return f"kata export {key_of(contents)}".encode()


def _is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _mark(archive)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return False


def _check_destination(path: Path) -> None:
    if path.suffix.lower() not in (".zip", ".kpp"):
        raise refusal("not_zip_name", "{path}: the package's name must end in .zip", path=path)
    if not path.parent.is_dir():
        raise refusal("no_such_folder", "{path}: no such folder", path=path.parent)
    if os.path.lexists(path) and not _is_ours(path):
        raise refusal(
            "not_our_export",
            "{path}: exists, and is not as `kata export` left it; choose another name",
            path=path,
        )


def export(bench: Workbench, problem: Kata, path: Path) -> IcpcPackage:
    _check_destination(path)
    package = IcpcPackage(bench, problem)
    draft = bench.cache.new_path()
    with zipfile.ZipFile(draft, "w") as archive:
        # DOMjudge looks for problem.yaml at the top, not in a folder.
        for name, content in package.files():
            bench.notify(progress("packing {name}", name=name))
            entry = zipfile.ZipInfo(name)  # with no date, so that equal packages are equal files
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
        archive.comment = _mark(archive)
    _check_destination(path)
    publish(draft, path)
    return package
