"""What backups and exports share: a stamp of format and version, and zip files that are safe to read and write."""

import io
import json
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

import orjson

from rules.engine.refusal import Refusal
from tabletop.storage import files

MEGABYTE = 2**20
LARGEST_READ = 64 * MEGABYTE  # of a zip file's index, or of a member that is held in memory
SPARE_DISK = 50 * MEGABYTE  # so that play can go on
MANIFEST = "manifest.json"
# Folders' own entries, and what Finder and Explorer leave in a folder that someone has looked at.
LITTER = re.compile(r"/$|(^|/)(__MACOSX/|\._|(\.DS_Store|Thumbs\.db|desktop\.ini)$)", re.IGNORECASE)

KINDS = {
    "tabletop-character": "a character",
    "tabletop-design": "a sheet’s design",
    "tabletop-campaign": "a campaign",
    "tabletop-adventure": "an adventure",
    "tabletop-backup": "a backup of a whole site",
}


class Format(NamedTuple):
    name: str
    version: int

    def stamp(self) -> dict[str, Any]:
        return {"format": self.name, "version": self.version}

    def read(self, content: bytes) -> dict[str, Any]:
        """A JSON object that bears this stamp. It keeps its `version`, which may be an earlier one."""
        try:
            found = orjson.loads(content.decode(json.detect_encoding(content)))
        except ValueError as error:
            raise Refusal(f"This file is damaged, or is not {KINDS[self.name]}: {error}.") from None
        name = str(found.pop("format", "")) if isinstance(found, dict) else ""
        if name != self.name:
            raise Refusal(f"This file holds {KINDS.get(name, 'something else')}, not {KINDS[self.name]}.")
        version = found.get("version")
        if type(version) is not int or version < 1:
            raise damaged("it does not say which version of the format it has")
        if version > self.version:
            raise Refusal(
                f"This file comes from a newer Tabletop: its format is version {version}, "
                f"and this one reads up to {self.version}. Update Tabletop first."
            )
        return dict(found)


def damaged(cause: str) -> Refusal:
    return Refusal(f"This file is damaged: {cause.rstrip('.')}.")


def check_room(folder: Path, size: int) -> None:
    if size + SPARE_DISK > (free := shutil.disk_usage(folder).free):
        needed = (size + SPARE_DISK) // MEGABYTE
        raise Refusal(f"This needs {needed:,} MB of disk, and only {free // MEGABYTE:,} MB is free.")


class Outlet:
    """Where `ZipFile` writes. It cannot seek, so what has been written can be sent on at once."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: bytes) -> int:
        self.waiting += data
        return len(data)

    def flush(self) -> None: ...

    def close(self) -> None: ...

    def take(self) -> bytes:
        taken, self.waiting = bytes(self.waiting), bytearray()
        return taken


class _Rationed(io.BufferedReader):
    """`ZipFile` reads the index in one call, however long the file says that it is."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > LARGEST_READ:
            raise Refusal("This file lists more members than Tabletop could have written.")
        return super().read(size)


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS and Info-ZIP write names in UTF-8 without saying so, and `zipfile` then reads them as code page 437."""
    name = member.filename.replace("\\", "/")
    try:
        return name if member.flag_bits & 0x800 else name.encode("cp437").decode()
    except UnicodeError:
        return name


class Archive:
    """A zip file from outside. Its members' names are only ever matched, never trusted as paths.

    People unpack a file and zip its folder again, so names count from the folder that has the manifest.
    """

    def __init__(self, zipped: zipfile.ZipFile, *, stamped: bool) -> None:
        self._zipped = zipped
        named = ((_name_of(each), each) for each in zipped.infolist())
        listed = [(name, each) for name, each in named if not LITTER.search(name)]
        tops = {
            name.removesuffix(MANIFEST)
            for name, _ in listed
            if stamped and name.rpartition("/")[2] == MANIFEST
        }
        if len(tops) > 1:
            raise Refusal(f"This zip file has {len(tops):,} folders with a {MANIFEST}. Zip only one of them.")
        top = min(tops, default="")
        self._members = {name.removeprefix(top): each for name, each in listed}
        self.sizes = {name: each.file_size for name, each in self._members.items()}
        if len(self.sizes) < len(listed):
            raise damaged("two of its members have the same name")
        for each in self._members.values():
            # Python puts no bound on what one step of bzip2 or LZMA may unpack to.
            if each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or each.flag_bits & 1:
                raise Refusal(
                    f"{each.filename[:80]} is encrypted, or is packed with something other than deflate."
                )

    def manifest(self, form: Format) -> dict[str, Any]:
        if MANIFEST in self.sizes:
            return form.read(self.read(MANIFEST))
        if inner := [name for name in self.sizes if name.lower().endswith(".zip")]:
            raise Refusal(f"This zip file holds another, “{inner[0][:80]}”. Unpack it, and use that one.")
        raise Refusal(f"This zip file is not {KINDS[form.name]}: it has no {MANIFEST}.")

    def read(self, name: str) -> bytes:
        if self.sizes[name] > LARGEST_READ:
            raise Refusal(f"{name} unpacks to more than the limit of {LARGEST_READ // MEGABYTE} MB.")
        return b"".join(self.chunks(name))

    def chunks(self, name: str) -> Iterator[bytes]:
        """Ends at the size that the index states, and checks the checksum."""
        try:
            with self._zipped.open(self._members[name]) as member:
                while chunk := member.read(MEGABYTE):
                    yield chunk
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError):
            raise damaged(f"{name} cannot be unpacked") from None

    def extract(self, name: str, target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("xb") as file:
            file.writelines(self.chunks(name))
            files.sync(file)


@contextmanager
def opened(path: Path, *, stamped: bool = True) -> Iterator[Archive]:
    try:
        file = _Rationed(io.FileIO(path))
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    with file:
        try:
            zipped = zipfile.ZipFile(file)
        except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
            raise Refusal("This is not a zip file, or it has been cut short.") from None
        yield Archive(zipped, stamped=stamped)


@contextmanager
def written(path: Path, *, replace: bool) -> Iterator[tuple[IO[bytes], Path]]:
    """A file that only its owner can read, and that appears whole or not at all; and a scratch folder by it."""
    try:
        if not replace and path.exists() and path.stat().st_size:
            raise Refusal(f"{path} already exists. Choose another name, or replace it with --force.")
        with files.scratch(path.parent) as scratch:
            (draft := scratch / "draft").touch(mode=0o600)
            with draft.open("wb") as file:
                try:
                    yield file, scratch
                except OSError as error:
                    if error.filename and not Path(error.filename).is_relative_to(scratch):
                        raise Refusal(f"Cannot read {error.filename}: {error.strerror}.") from None
                    raise
                files.sync(file)
            draft.replace(path)
        files.sync_folder(path.parent)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None
