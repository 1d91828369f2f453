"""Installs packages from conda-forge, whose programs are relocatable and built for an old glibc."""

import asyncio
from pathlib import Path

import rattler
from tools.dist import WORK


def environment(name: str, *specs: str, glibc: str, home: str | None = None) -> Path:
    """`home` is the path to write into its files, in place of their real one."""

    async def install() -> None:
        system = rattler.VirtualPackageOverrides(libc=rattler.Override.string(glibc))
        packages = await rattler.solve(
            ["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect(system)
        )
        await rattler.install(
            packages, WORK / name, show_progress=False, alternative_target_prefix=home
        )

    asyncio.run(install())
    return WORK / name


def packages_in(prefix: Path) -> list[rattler.PrefixRecord]:
    return list(map(rattler.PrefixRecord.from_path, sorted(prefix.glob("conda-meta/*.json"))))
