"""Notices when a source file, a header that it includes, or any source in a folder is saved.

Folders are watched rather than files, because many editors save by renaming a new file over the
old one. Between events the files are looked at too, which covers the moments when the watch is
being set up, and file systems that send no events.
"""

import os
import select
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from inotify_simple import INotify, flags, masks  # type: ignore[import-untyped]

from kata.build.builder import snapshot
from kata.build.languages import language_by_extension
from kata.files.folder import is_generated
from kata.formats.plain import TEST_FOLDERS
from kata.judge.workbench import Workbench
from kata.run.program import BuildSpec
from kata.text.facts import CancelledError, KataError

_CHANGES = flags.MODIFY | flags.ATTRIB | flags.CREATE | flags.DELETE | masks.MOVE | flags.MOVE_SELF
# A save is over once its folder has been quiet for so long, or busy for the longest wait.
_QUIET_MS = 10
_LONGEST_WAIT_MS = 50
_POLL_MS = 250
_DEEPEST = 3  # levels of folders, as in site/contest/problem
_REST_FACTOR = 20
_TICK_NS = 10_000_000  # by which file times may lag the clock

Stamps = dict[str, tuple[int, int, int] | None]
_Found = TypeVar("_Found")


class _Pace:
    """A large tree is scanned so seldom that it takes a twentieth of the time."""

    def __init__(self) -> None:
        self._next_scan = 0.0

    def is_due(self) -> bool:
        return time.monotonic() > self._next_scan

    def timed(self, scan: Callable[[], _Found]) -> _Found:
        started = time.thread_time()
        found = scan()
        self._next_scan = time.monotonic() + _REST_FACTOR * (time.thread_time() - started)
        return found


def stamps(paths: Iterable[str]) -> Stamps:
    """Differs whenever one of the files has been written, replaced, made or removed."""
    found: Stamps = dict.fromkeys(paths)
    for path in found:
        with suppress(OSError):
            status = os.stat(path)
            found[path] = status.st_ino, status.st_size, status.st_ctime_ns
    return found


def _with_headers(bench: Workbench, source: Path) -> set[str]:
    """Also the places where a header could be and is not, so that making it counts as a save."""
    found = [str(source)]
    with suppress(KataError, OSError, CancelledError):
        found += bench.builder.family(BuildSpec(snapshot(source), bench.options)).own_headers()
    return {os.path.abspath(source), *map(os.path.realpath, found)}


def _touched(inotify: INotify, watched: dict[int, str]) -> Iterator[str]:
    """The paths of one save. A folder that has gone leaves `watched`."""
    events, deadline = inotify.read(0), time.monotonic() + _LONGEST_WAIT_MS / 1000
    while events:
        for event in (each for each in events if each.wd in watched):
            yield os.path.join(watched[event.wd], event.name)
            if event.mask & (flags.IGNORED | flags.MOVE_SELF):
                del watched[event.wd]
        events = inotify.read(_QUIET_MS) if time.monotonic() < deadline else []


def _is_stopped(stop: int, *others: INotify) -> bool:
    """Sleeps until one of these has something to say, or for one poll."""
    poller = select.poll()
    for each in (stop, *others):
        poller.register(each, select.POLLIN)
    return stop in dict(poller.poll(_POLL_MS))


def _wakings(folders: Callable[[], set[str]], stop: int) -> Iterator[set[str]]:
    """The paths that were touched, at least once a poll, until the pipe `stop` is closed."""
    with suppress(OSError), INotify() as inotify:
        watched: dict[int, str] = {}
        while True:
            for folder in folders().difference(watched.values()):
                with suppress(OSError):
                    watched[inotify.add_watch(folder, _CHANGES)] = folder
            if _is_stopped(stop, inotify):
                return
            yield set(_touched(inotify, watched))
    while not _is_stopped(stop):  # the system cannot watch
        yield set()


@contextmanager
def _in_background(work: Callable[[int], None]) -> Iterator[None]:
    stop, going_on = os.pipe()
    thread = threading.Thread(target=work, args=(stop,))
    thread.start()
    try:
        yield
    finally:
        os.close(going_on)
        thread.join()
        os.close(stop)


@contextmanager
def watching(
    bench: Workbench, source: Path, on_save: Callable[[], None], has_other_news: Callable[[], bool]
) -> Iterator[None]:
    """Calls `on_save`, from another thread, for whatever is saved inside the `with` block.

    `has_other_news` is asked now and then, and counts as a save.
    """

    def look(known: Stamps) -> Stamps:
        """Asking the compiler takes a while, so a file saved meanwhile must look changed."""
        started = time.time_ns() - _TICK_NS
        found = stamps(_with_headers(bench, source)).items()
        return {
            path: known.get(path, None if stamp and stamp[2] > started else stamp)
            for path, stamp in found
        }

    seen, pace = look(stamps([os.path.abspath(source)])), _Pace()

    def folders() -> set[str]:
        return set(filter(os.path.isdir, map(os.path.dirname, seen)))

    def keep_watch(stop: int) -> None:
        nonlocal seen
        for touched in _wakings(folders, stop):
            is_saved = (now := stamps(seen)) != seen or touched & seen.keys()
            if is_saved or (pace.is_due() and pace.timed(has_other_news)):
                on_save()
                seen = look(now)

    with _in_background(keep_watch):
        yield


def _scanned(root: Path) -> tuple[set[str], Stamps]:
    """The folders in which solutions may lie, and the sources in them."""
    folders, sources = set(), []
    for folder, inner, names in os.walk(root):
        here = Path(folder)
        is_deepest = len(here.relative_to(root).parts) == _DEEPEST
        kept = (name for name in inner if name[0] != "." and name not in TEST_FOLDERS)
        inner[:] = [] if is_deepest else [name for name in kept if not is_generated(here / name)]
        folders.add(folder)
        sources += [str(here / name) for name in names if language_by_extension(here / name)]
    return folders, stamps(sources)


@contextmanager
def watching_sources(
    root: Path, on_saves: Callable[[list[Path], list[Path]], None]
) -> Iterator[None]:
    """Calls `on_saves`, from another thread, with the sources that changed and those that came."""
    (folders, seen), pace = _scanned(root), _Pace()

    def keep_watch(stop: int) -> None:
        nonlocal folders, seen
        wakings = _wakings(lambda: folders, stop)
        for touched in wakings:
            if touched or pace.is_due():
                before = seen
                folders, seen = pace.timed(lambda: _scanned(root))
                if saved := [path for path in seen if seen[path] != before.get(path)]:
                    on_saves(
                        [Path(path) for path in saved if path in before],
                        [Path(path) for path in saved if path not in before],
                    )

    with _in_background(keep_watch):
        yield
