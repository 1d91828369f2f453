"""Unpacking a zip from anywhere. Its whole index is checked before a byte is written."""

import re
import shutil
import stat
import struct
import unicodedata
import zipfile
import zlib
from io import FileIO
from pathlib import Path

from kata.files.encoding import encoding_of
from kata.text.facts import Fact, KataError, fact, refusal

MAX_BYTES = 4 << 30
MAX_MEMBERS = 100_000
MAX_FOLDERS = 10_000
MAX_DEPTH = 32
# Tests that repeat one character pack a thousand to one, so a ratio alone proves nothing.
MAX_RATIO = 200
RATIO_APPLIES_FROM_BYTES = 512 << 20

_MAX_INDEX_BYTES = 20 << 20
_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
_UNICODE_PATH_FIELD = 0x7075
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError)


def _too_many_files(archive: Path) -> KataError:
    return refusal(
        "zip_files",
        "{path}: holds more than the limit of {limit:,} files",
        path=archive,
        limit=MAX_MEMBERS,
    )


def _mishap(error: Exception) -> Fact:
    if isinstance(error, NotImplementedError):
        return fact("zip_feature", "{path}: {member:before}{reason}; unpack the zip yourself")
    if isinstance(error, _DAMAGE):
        return fact("zip_damaged", "{path}: {member:before}damaged, or not a zip ({reason})")
    if isinstance(error, FileExistsError | NotADirectoryError | IsADirectoryError):
        return fact("zip_clash", "{path}: {member:before}one name is both a file and a folder")
    return fact("zip_system", "{path}: {member:before}{reason:system}")


class Unpacker:
    """Unpacks a zip and the zips inside it, all within one allowance."""

    def __init__(self) -> None:
        self._bytes = 0
        self._members = 0
        self._packed_bytes = 0

    def unpack(self, archive: Path, folder: Path) -> None:
        name = ""
        try:
            self._packed_bytes = self._packed_bytes or archive.stat().st_size
            with _IndexGuard(archive) as file, zipfile.ZipFile(file) as opened:
                members = _files(archive, opened.infolist())
                folder.mkdir(parents=True)
                self._check_totals(archive, opened.infolist(), folder)
                for name, member in members.items():
                    _extract(opened, member, folder / name)
        except (NotImplementedError, OSError, *_DAMAGE) as error:
            reason = getattr(error, "strerror", None) or str(error)
            raise KataError(
                _mishap(error).given(path=archive, member=name, reason=reason)
            ) from error

    def _check_totals(self, archive: Path, members: list[zipfile.ZipInfo], folder: Path) -> None:
        size = sum(member.file_size for member in members)
        self._bytes += size
        self._members += len(members)
        if self._members > MAX_MEMBERS:
            raise _too_many_files(archive)
        if self._bytes > MAX_BYTES:
            raise refusal(
                "zip_size",
                "{path}: unpacks to more than the limit of {limit} GiB",
                path=archive,
                limit=MAX_BYTES >> 30,
            )
        if self._bytes > max(RATIO_APPLIES_FROM_BYTES, MAX_RATIO * self._packed_bytes):
            raise refusal(
                "zip_ratio",
                "{path}: unpacks to {mib:,} MiB, past the limit of {limit} times its own size; if "
                "you trust it, unpack it yourself",
                path=archive,
                mib=self._bytes >> 20,
                limit=MAX_RATIO,
            )
        if size > shutil.disk_usage(folder).free:
            raise refusal(
                "zip_room",
                "{path}: no room to unpack {limit:,} MiB; set TMPDIR",
                path=archive,
                limit=size >> 20,
            )


class _IndexGuard(FileIO):
    """zipfile loads a whole index before it can be counted, and does so in one read."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _MAX_INDEX_BYTES:
            raise _too_many_files(Path(str(self.name)))
        return super().read(size)


def _files(archive: Path, members: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """The members that are files, each by its safe relative name."""
    files: dict[str, zipfile.ZipInfo] = {}
    folders: set[tuple[str, ...]] = set()
    # Without the flag, macOS still writes UTF-8, and Windows its local code page.
    unflagged = (each.filename for each in members if not each.flag_bits & _UTF8_FLAG)
    encoding = encoding_of("\n".join(unflagged).encode("cp437", "replace"))
    for member in members:
        name = unicodedata.normalize("NFC", _decoded_name(member, encoding)).replace("\\", "/")
        parts = [part for part in name.split("/") if part not in ("", ".")]
        folders.update(tuple(parts[:end]) for end in range(min(len(parts), MAX_DEPTH)))
        if len(folders) > MAX_FOLDERS:
            raise refusal(
                "zip_folders",
                "{path}: holds more than the limit of {limit:,} folders",
                path=archive,
                limit=MAX_FOLDERS,
            )
        is_file = parts and not (stat.S_ISDIR(member.external_attr >> 16) or name.endswith("/"))
        fault = _fault_of(member, name, parts)
        if not fault and is_file and files.setdefault("/".join(parts), member).CRC != member.CRC:
            fault = fact(
                "member_twice", "{path}: {member:quoted} occurs twice, with different contents"
            )
        if fault:
            raise KataError(fault.given(path=archive, member=name, limit=MAX_DEPTH))
    return files


def _fault_of(member: zipfile.ZipInfo, name: str, parts: list[str]) -> Fact | None:
    if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
        return fact("member_outside", "{path}: {member:quoted} leads outside the zip's folder")
    if stat.S_ISLNK(member.external_attr >> 16):
        return fact("member_link", "{path}: {member:quoted} is a link, which a zip may not hold")
    if len(parts) > MAX_DEPTH:
        return fact(
            "member_deep",
            "{path}: {member:quoted} is nested deeper than the limit of {limit} folders",
        )
    if member.flag_bits & _ENCRYPTED_FLAG:
        return fact(
            "member_encrypted", "{path}: {member:quoted} is encrypted; unpack the zip yourself"
        )
    # zipfile puts no bound on what one read of bzip2 or LZMA data expands to.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return fact(
            "member_method",
            "{path}: {member:quoted} is packed by a method other than Deflate; unpack the zip "
            "yourself",
        )
    return None


def _decoded_name(member: zipfile.ZipInfo, encoding: str) -> str:
    if member.flag_bits & _UTF8_FLAG:
        return member.filename
    extra = member.extra
    while len(extra) >= 4:
        field, size = struct.unpack_from("<HH", extra)
        if field == _UNICODE_PATH_FIELD and size > 5:
            return extra[9 : 4 + size].decode(errors="replace")
        extra = extra[4 + size :]
    return member.filename.encode("cp437").decode(encoding, "surrogateescape")


def _extract(opened: zipfile.ZipFile, member: zipfile.ZipInfo, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    # zipfile stops at the size that the index declares, and then checks the CRC.
    with opened.open(member) as source, target.open("xb") as sink:
        shutil.copyfileobj(source, sink)
