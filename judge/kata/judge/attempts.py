"""The user's attempts, hints and place in the course, in one SQLite file.

Every visit is one transaction, so a crash leaves the file as it was and writers take turns. The
file is checked first, and one that is damaged, foreign or newer is never written to.
"""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from kata.files.folder import user_folder
from kata.formats.catalogue import hides_bundled
from kata.judge.results import ProblemReport
from kata.problem import Problem
from kata.problem.katas import Kata
from kata.problem.scoring import Verdict
from kata.text.facts import Facts, KataError, fact, fact_of, system_fault
from kata.text.safe import visible

# Released versions are a stored format: a change needs a new number and a migration.
SCHEMA_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"kata", "big")
_SCHEMA = (
    """CREATE TABLE attempts (
        id INTEGER PRIMARY KEY,
        made_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        problem TEXT NOT NULL,
        source TEXT NOT NULL,
        verdict TEXT NOT NULL,
        rung TEXT,
        cpu_ms REAL NOT NULL
    )""",
    "CREATE TABLE hints (problem TEXT PRIMARY KEY, shown INTEGER NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)
# Made when it is first needed. Earlier releases never look at it, so it needs no new version.
_BOOKMARK = "CREATE TABLE IF NOT EXISTS bookmark (problem TEXT NOT NULL)"
_LOCK_WAIT_SECONDS = 5
# Python 3.10 gives no error codes. Other operational errors are the system's, as a lock is.
_LACKS_A_PART = r"no such (table|column)|has no column"


class StoredAttempt(Struct, frozen=True, array_like=True):
    problem: str
    source: str
    verdict: Verdict
    furthest_group: str | None
    cpu_ms: float  # of the slowest case outside the bonus groups


class AttemptsError(KataError):
    """The database cannot be used. Callers go on without it."""


def stored_name(problem: Problem) -> str:
    """Its id; but a problem that only shares a bundled one's id must not share its progress."""
    if isinstance(problem, Kata) and hides_bundled(problem.folder):
        return visible(problem.folder)
    return visible(problem.id)


def _path() -> Path:
    return user_folder("data") / "attempts.sqlite3"


def _damaged(path: Path) -> AttemptsError:
    return AttemptsError(
        fact(
            "damaged_database",
            "{path}: damaged, and left as it is; move it away to start afresh",
            path=path,
        )
    )


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    """Gives an empty database its tables, and refuses any that is not sound and ours."""
    application, version, tables = database.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not (application or version or tables):
        for statement in _SCHEMA:
            database.execute(statement)
    elif version > SCHEMA_VERSION:
        raise AttemptsError(
            fact(
                "newer_database",
                "{path}: from a newer kata (schema {version}), and left as it is; upgrade kata to "
                "use it",
                path=path,
                version=str(version),
            )
        )
    elif (application, version) != (_APPLICATION_ID, SCHEMA_VERSION):
        raise AttemptsError(
            fact(
                "foreign_database",
                "{path}: not kata's database, and left as it is; move it away to start afresh",
                path=path,
            )
        )
    if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise _damaged(path)


@contextmanager
def _transaction() -> Iterator[sqlite3.Connection]:
    path = _path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # SQLite would take a file of one byte for an empty database, and write over it.
        if path.exists() and (not path.is_file() or path.stat().st_size == 1):
            raise _damaged(path)
        with closing(sqlite3.connect(path, _LOCK_WAIT_SECONDS, isolation_level=None)) as database:
            # The write lock comes first: SQLite does not wait for one that a reader asks for.
            database.execute("BEGIN IMMEDIATE")
            _prepare(database, path)
            yield database
            database.execute("COMMIT")
    except OSError as error:
        raise AttemptsError(fact_of(error)) from error
    except (sqlite3.Error, msgspec.ValidationError, UnicodeError) as error:
        if not isinstance(error, sqlite3.OperationalError) or re.search(_LACKS_A_PART, str(error)):
            raise _damaged(path) from error
        raise AttemptsError(system_fault(path, str(error))) from error


def record(entry: ProblemReport) -> Facts:
    """Keeps a run that `is_practice`. Returns a note if that could not be done."""
    (result,) = entry.results
    source = result.solution.source
    if source.resolve() in (each.source.resolve() for each in entry.problem.solutions):
        return ()  # the kata's own solutions are not the user's work
    cpu_ms = max(group.cpu_ms for group in result.groups if not group.group.bonus)
    row = (stored_name(entry.problem), source.absolute(), result.verdict, result.furthest_group)
    try:
        with _transaction() as database:
            database.execute(
                "INSERT INTO attempts (problem, source, verdict, rung, cpu_ms)"
                " VALUES (?, ?, ?, ?, ?)",
                (*(text and visible(text) for text in row), cpu_ms),
            )
    except AttemptsError as error:
        return (fact("not_recorded", "This attempt was not recorded. {cause}", cause=error.fact),)
    return ()


def history() -> list[StoredAttempt]:
    """The oldest first."""
    if not os.path.lexists(_path()):
        return []
    with _transaction() as database:
        query = "SELECT problem, source, verdict, rung, cpu_ms FROM attempts ORDER BY id"
        return msgspec.convert(database.execute(query).fetchall(), list[StoredAttempt])


def _hints_shown(database: sqlite3.Connection, problem: Problem) -> int:
    query = "SELECT coalesce(max(shown), 0) FROM hints WHERE problem = ?"
    return msgspec.convert(database.execute(query, (stored_name(problem),)).fetchone()[0], int)


def hints_seen(problem: Problem) -> int:
    """Zero where there is no database or it cannot be used."""
    if os.path.lexists(_path()):
        with suppress(AttemptsError), _transaction() as database:
            return _hints_shown(database, problem)
    return 0


def take_hint(problem: Problem, available: int) -> int | None:
    """The number of the next hint, which now counts as shown. None once all have been."""
    with _transaction() as database:
        number = _hints_shown(database, problem) + 1
        if number > available:
            return None
        database.execute("REPLACE INTO hints VALUES (?, ?)", (stored_name(problem), number))
        return number


def bookmark() -> str | None:
    """The stored name of the kata that `kata learn` had open last."""
    with _transaction() as database:
        database.execute(_BOOKMARK)
        row = database.execute("SELECT problem FROM bookmark").fetchone()
        return msgspec.convert(row[0], str) if row else None


def set_bookmark(problem: Problem) -> None:
    with _transaction() as database:
        database.execute(_BOOKMARK)
        database.execute("DELETE FROM bookmark")
        database.execute("INSERT INTO bookmark VALUES (?)", (stored_name(problem),))
