"""The pages that someone may read, as a zip of Markdown files with their pictures."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from tabletop.campaigns.pictures import path_of
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.visibility import Viewer
from tabletop.journal import links
from tabletop.journal.models import Attachment, Handout
from tabletop.journal.visibility import keeps, reads, text_for
from tabletop.journal.wikilinks import Link, relinked
from tabletop.storage.archives import Outlet

_UNSAFE = re.compile(
    r'[\0-\x1f<>:"/\\|?*]|^\.|[. ]$|(?<=^con)$|(?<=^nul)$|(?<=^aux)$|(?<=^prn)$', re.IGNORECASE
)
LONGEST_NAME = 200  # bytes


class _Names:
    """Paths that any system can unpack, no two of which differ only by case."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def free(self, folder: str, stem: str, suffix: str) -> str:
        parts = (
            each.encode()[:LONGEST_NAME].decode(errors="ignore")
            for each in (*folder.split("/"), stem)
            if each
        )
        base, number = "/".join(_UNSAFE.sub("_", each) for each in parts), 1
        while (path := f"{base}{f' {number}' * (number > 1)}{suffix}").casefold() in self._taken:
            number += 1
        self._taken.add(path.casefold())
        return path


def export(snapshot: Snapshot, viewer: Viewer) -> Iterator[bytes]:
    names, outlet = _Names(), Outlet()
    pages = [each for each in snapshot.of(Handout).values() if reads(viewer, each)]
    paths = {
        each.id: names.free(each.folder if keeps(viewer, each) else "", each.title, ".md") for each in pages
    }
    pictures: dict[str, str] = {}
    for each in snapshot.of(Attachment).values() if viewer.gm else ():
        folder, _, name = each.path.rpartition("/")
        pictures[each.picture] = names.free(folder, Path(name).stem, Path(name).suffix[:6])

    def file_of(key: str) -> str:
        return pictures.get(key) or pictures.setdefault(key, names.free("pictures", key, ".webp"))

    def written(page: Handout) -> str:
        """A link stays as it was typed if it will still work, and tells its reader nothing new."""
        own = keeps(viewer, page)

        def rewritten(link: Link) -> str | None:
            if key := links.picture_named(snapshot, viewer, page, link.name):
                return None if own and key not in page.pictures else f"![{link.label * own}]({file_of(key)})"
            if not (link.name and (other := links.page_named(snapshot, viewer, page, link.name))):
                return None if own or not link.name else "" if link.embed else link.label
            if own and paths[other.id] == f"{other.path}.md":
                return None
            return f"[[{paths[other.id].removesuffix('.md')}{f'#{link.heading}' * bool(own and link.heading)}\\|{link.label}]]"

        return relinked(text_for(viewer, page), rewritten)

    with zipfile.ZipFile(outlet, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for page in pages:
            zipped.writestr(paths[page.id], written(page))
            for key in page.pictures if keeps(viewer, page) else ():
                file_of(key)
            yield outlet.take()
        for key, path in pictures.items():
            if (stored := path_of(snapshot.campaign.id, key)).exists():
                zipped.writestr(path, _as_named(stored, path), zipfile.ZIP_STORED)
                yield outlet.take()
    yield outlet.take()


def _as_named(stored: Path, name: str) -> bytes:
    """Every picture is stored as WebP, whatever its name says."""
    from PIL import Image

    kind = Image.registered_extensions().get(Path(name).suffix.lower(), "WEBP")
    if kind == "WEBP":
        return stored.read_bytes()
    with Image.open(stored, formats=["WEBP"]) as picture, io.BytesIO() as encoded:
        (picture.convert("RGB") if kind == "JPEG" else picture).save(
            encoded, kind, quality=90, compress_level=2
        )
        return encoded.getvalue()
