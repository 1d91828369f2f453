"""Gathers the parts of the archive in one folder, checks them and packs them."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.dist import ROOT, WORK, conda, elf, licences

from kata import __version__
from kata.build.ready_made import name_of
from kata.files.cache import key_of, sha256_of
from kata.files.encoding import read_clean
from kata.formats.catalogue import folders_under, read_kata

PYTHON = "3.13"
MOST_BYTES = 60_000_000
ARCHIVE = ROOT / "dist" / "kata-linux-x86_64.tar.gz"
TOP = WORK / f"kata-{__version__}"

# Neither kata nor a solution draws windows, edits lines, installs packages or tests Python.
_UNUSED = shutil.ignore_patterns(
    *("__pycache__", "site-packages", "config-3*", "*.orig", "ensurepip", "venv", "pydoc_data"),
    *("tkinter", "_tkinter*", "idlelib", "turtle*", "curses", "_curses*", "readline*", "_uuid*"),
    *("test", "_test*", "_ctypes_test*", "xx*", "_xx*"),
)


def run(*words: str | Path, **variables: str) -> None:
    subprocess.run(words, check=True, env=os.environ | variables)


class Assembly:
    def __init__(self) -> None:
        glibc = f"2.{elf.OLDEST_GLIBC}"
        # OpenSSL reads settings from its home, which must be no folder that a stranger could make.
        self._python = conda.environment(
            "python", f"python={PYTHON}", "pip", glibc=glibc, home="/usr/lib/kata"
        )
        # The runner needs these headers, and is static. Other programs use nothing so new.
        self._gcc = conda.environment(
            "gcc", "gxx_impl_linux-64=13", "sysroot_linux-64=2.28", glibc="2.28"
        )
        self._compiler = self._gcc / "bin/x86_64-conda-linux-gnu-g++"
        self._taken: set[Path] = set()  # from the two environments

    def _take(self, source: str | Path, target: str | Path) -> None:
        self._taken.add(Path(source))
        Path(target).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, target)

    def _take_libraries(self, users: Path, prefix: Path, target: Path) -> None:
        """Under the names that they are asked for by, so that no link is needed."""
        waiting = list(elf.files_in(users))
        while waiting:
            for name in elf.libraries_of(waiting.pop()):
                if not (target / name).exists():
                    self._take(prefix / "lib" / name, target / name)
                    waiting.append(target / name)

    def _strip(self, folder: Path) -> None:
        run(self._gcc / "bin/x86_64-conda-linux-gnu-strip", *elf.files_in(folder))

    def add_kata(self) -> None:
        """Outside Python's own folder, all of which a Python solution may read."""
        pip: list[str | Path] = [self._python / "bin/python3", "-I", "-m", "pip", "--quiet"]
        platforms = [f"manylinux_2_{minor}" for minor in range(elf.OLDEST_GLIBC, 16, -1)]
        platforms += ["manylinux2014", "linux"]
        run(
            *(*pip, "install", "--no-compile", "--only-binary=:all:", "--target", TOP / "lib"),
            *(f"--platform={name}_x86_64" for name in platforms),
            ROOT,
            CXX=str(self._compiler),
            PIP_ROOT_USER_ACTION="ignore",
        )
        # These name the folder that it was built in.
        shutil.rmtree(TOP / "lib/bin")
        next(TOP.glob("lib/kata*.dist-info/direct_url.json")).unlink()
        self._taken |= {*self._gcc.rglob("libc.a"), *self._gcc.rglob("libstdc++.a")}

    def add_python(self) -> None:
        library = f"lib/python{PYTHON}"
        self._take(self._python / "bin/python3", TOP / "python/bin/python3")
        shutil.copytree(self._python / library, TOP / "python" / library, ignore=_UNUSED)
        self._take_libraries(TOP, self._python, TOP / "python/lib")
        self._strip(TOP / "python")
        # Never compared with its source, whose time a copy may change.
        run(
            *(TOP / "python/bin/python3", "-I", "-m", "compileall", "-qf", "-j0", "-s", TOP),
            *("--invalidation-mode=unchecked-hash", "-x", "/kata/catalogue/"),
            *(TOP / "python" / library, TOP / "lib"),
        )

    def add_ready_made(self) -> None:
        """See kata.build.ready_made."""
        target = TOP / "lib/kata/ready-made"
        target.mkdir()
        common = ROOT / "problems/common"
        command = [str(self._compiler), "-std=gnu++20", "-O2", "-DONLINE_JUDGE", "-pthread"]
        command += [f"-I{common}", "-Wl,-rpath,$ORIGIN"]
        setup = command, sha256_of(self._compiler), sorted(map(sha256_of, common.glob("*.hpp")))

        def make(source: Path) -> None:
            name = name_of(read_clean(source))
            kept = WORK / "programs" / key_of(setup, name)
            if not kept.exists():
                kept.parent.mkdir(exist_ok=True)
                run(*command, source, "-o", target / name)
                shutil.copy(target / name, kept)
            shutil.copy(kept, target / name)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(make, _sources_that_judge()))
        self._take_libraries(target, self._gcc, target)
        self._strip(target)
        runtime = ROOT / "judge/kata/trace/native/runtime.cpp"
        linkable = target / f"{name_of(read_clean(runtime))}.o"
        run(*command, "-fno-exceptions", "-fPIC", "-c", runtime, "-o", linkable)

    def add_licences(self) -> None:
        licences.gather(TOP, self._python, self._gcc, self._taken)


def _sources_that_judge() -> set[Path]:
    katas = [read_kata(folder) for folder in folders_under(ROOT).values()]
    sources = {kata.authoring.reference for kata in katas}
    for name in ("checker", "generator", "validator"):
        sources |= set(ROOT.glob(f"problems/*/{name}.cpp"))
    return sources


def _add_launcher_and_docs() -> None:
    shutil.copytree(ROOT / "docs", TOP / "docs")
    for path in (ROOT / "LICENSE", *ROOT.glob("README*")):
        shutil.copy(path, TOP)
    contents = key_of(sorted(map(sha256_of, filter(Path.is_file, TOP.rglob("*")))))
    script = Path(__file__).with_name("kata").read_text()
    (TOP / "kata").write_text(script.replace("@BUILD@", f"{__version__}-{contents[:8]}"))
    (TOP / "kata").chmod(0o755)


def _unfit_for_fat() -> Iterator[str]:
    seen = set()
    for path in TOP.rglob("*"):
        name = str(path.relative_to(TOP)).lower()
        if path.is_symlink() or name in seen or re.search(r'["*:<>?\\|]', name):
            yield f"{path.relative_to(TOP)} cannot be stored on a FAT stick"
        seen.add(name)


def _for_everyone(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member


def main() -> None:
    ARCHIVE.unlink(missing_ok=True)
    shutil.rmtree(TOP, ignore_errors=True)
    assembly = Assembly()
    assembly.add_kata()
    assembly.add_python()
    assembly.add_ready_made()
    assembly.add_licences()
    _add_launcher_and_docs()
    if faults := [*elf.unmet_needs(TOP), *_unfit_for_fat()]:
        sys.exit("\n".join(faults))
    packed = WORK / ARCHIVE.name
    with tarfile.open(packed, "w:gz", compresslevel=6) as archive:
        archive.add(TOP, TOP.name, filter=_for_everyone)
    size = packed.stat().st_size
    if size > MOST_BYTES:
        sys.exit(f"The archive has {size:,} bytes, and may have {MOST_BYTES:,}")
    ARCHIVE.parent.mkdir(exist_ok=True)
    shutil.move(packed, ARCHIVE)
    print(f"{ARCHIVE.relative_to(ROOT)}: {size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
