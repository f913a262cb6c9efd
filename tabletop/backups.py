"""Copies of a whole embedded site: its database, its key and its uploads. docs/formats.md has the format."""

import re
import sqlite3
import zipfile
from contextlib import closing, suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import orjson

from rules.engine.refusal import Refusal
from tabletop import archives

FORMAT = archives.Format("tabletop-backup", 1)
DATABASE, KEY, UPLOADS = "tabletop.sqlite3", "secret-key", "uploads"
UPLOADED = re.compile(rf"{UPLOADS}(/[\w-]+)+(\.\w+)?", re.ASCII)
UNFINISHED = "arriving"  # the name of any folder of uploads that are still coming in


def back_up(directory: Path, target: Path, *, replace: bool = False, uploads: bool = True) -> None:
    if not (directory / DATABASE).exists():
        raise Refusal(f"There is no site in {directory}. Name its directory with --data-dir.")
    manifest = FORMAT.stamp() | {"release": version("tabletop-vtt"), "made": _now(), "uploads": uploads}
    with (
        archives.written(target, replace=replace) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped,
        TemporaryDirectory(dir=directory) as scratch,
    ):
        zipped.writestr("manifest.json", orjson.dumps(manifest, option=orjson.OPT_INDENT_2))
        _copy_database(directory / DATABASE, Path(scratch) / DATABASE)
        zipped.write(Path(scratch) / DATABASE, DATABASE)
        zipped.write(directory / KEY, KEY)
        # The database goes first. An upload is complete before any row names it, and never changes afterwards.
        for path in sorted((directory / UPLOADS).rglob("*")) if uploads else ():
            name = path.relative_to(directory)
            if UPLOADED.fullmatch(name.as_posix()) and UNFINISHED not in name.parts and path.is_file():
                with suppress(FileNotFoundError):  # its campaign has just been deleted
                    zipped.write(path, name, zipfile.ZIP_STORED)


def before_migrating(directory: Path) -> Path:
    """Back up the database alone, which is all that a migration changes."""
    target = _kept(directory) / f"before-migrating-{_now()}.zip"
    back_up(directory, target, replace=True, uploads=False)
    return target


def restore(directory: Path, source: Path, *, replace: bool) -> Path | None:
    """Bring a backup back into a directory that nothing is using. Returns where the data that was there now is."""
    if not replace and ((directory / DATABASE).exists() or any((directory / UPLOADS).glob("*"))):
        raise Refusal(
            f"{directory} already holds a site. Replace it with --force, or choose another --data-dir."
        )
    with archives.opened(source) as archive, TemporaryDirectory(dir=directory) as scratch:
        manifest = archive.manifest(FORMAT)
        release = str(manifest.get("release"))[:20]
        if _numbers(release) > _numbers(version("tabletop-vtt")):
            raise Refusal(f"This backup comes from a newer Tabletop, {release}. Update Tabletop first.")
        _unpack(archive, Path(scratch))
        # A journal left beside another database would be replayed into it.
        names = [DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm", KEY]
        names += [UPLOADS] if manifest.get("uploads") else []
        aside = None
        if present := [name for name in names if (directory / name).exists()]:
            aside = Path(mkdtemp(prefix=f"before-restoring-{_now()}-", dir=_kept(directory)))
            for name in present:
                (directory / name).rename(aside / name)
        # The database comes last, so that a site which has one is whole.
        for name in reversed(names):
            if (Path(scratch) / name).exists():
                (Path(scratch) / name).rename(directory / name)
    return aside


def _unpack(archive: archives.Archive, folder: Path) -> None:
    members = archive.sizes.keys() - {"manifest.json"}
    if lacking := {DATABASE, KEY} - members:
        raise archives.damaged(f"it has no {min(lacking)}")
    if strays := [name for name in members - {DATABASE, KEY} if not UPLOADED.fullmatch(name)]:
        raise archives.damaged(f"“{min(strays)[:80]}” is no part of a backup")
    archives.check_room(folder, sum(archive.sizes.values()))
    for name in members:
        archive.extract(name, folder / name)
    (folder / KEY).chmod(0o600)
    try:
        with closing(sqlite3.connect(folder / DATABASE)) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            database.execute("SELECT 1 FROM django_migrations").fetchall()
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise archives.damaged(f"its database cannot be read ({verdict})")


def _copy_database(source: Path, target: Path) -> None:
    """One read transaction, which holds up no writer, and leaves deleted rows behind."""
    try:
        with closing(sqlite3.connect(source, timeout=20)) as database:
            database.execute("VACUUM INTO ?", [str(target)])
    except sqlite3.Error as error:
        raise Refusal(f"Cannot copy the database {source}: {error}.") from None


def _kept(directory: Path) -> Path:
    (directory / "backups").mkdir(exist_ok=True)
    return directory / "backups"


def _now() -> str:
    return f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}"


def _numbers(release: str) -> list[int]:
    return [int(each) for each in re.findall(r"[0-9]+", release)[:3]]
