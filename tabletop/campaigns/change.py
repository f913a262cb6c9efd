"""What a command writes with."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from django.db.models import Model

from tabletop.campaigns import cards, edits, sql
from tabletop.campaigns.cards import Card
from tabletop.campaigns.edits import Image
from tabletop.campaigns.models import Campaign, Entry, Piece, Seat
from tabletop.campaigns.snapshot import Snapshot

P = TypeVar("P", bound=Piece)
M = TypeVar("M", bound=Model)

GMS = "gm"  # in an audience, every GM


class Change:
    """One command in progress, inside its transaction. `snapshot` shows what it has written so far."""

    def __init__(self, snapshot: Snapshot, seat: Seat, *, ruling: bool) -> None:
        self.seq = snapshot.seq + 1
        self.snapshot = replace(snapshot, seq=self.seq)
        self.seat = seat
        self.ruling = ruling
        self.label = ""  # what Undo calls it, if not its first card's heading or its command's words
        self.restoring = False  # it puts back an earlier state, as undo and redo do
        self.entries: list[Entry] = []
        self.touched: dict[tuple[type[Model], str], None] = {}
        self.images: dict[tuple[Any, str], tuple[Image, Image]] = {}  # of what undo will put back

    @property
    def campaign(self) -> Campaign:
        return self.snapshot.campaign

    @contextmanager
    def for_good(self) -> Iterator[None]:
        """What is written inside is no part of the ruling, and stays when that is undone."""
        was, self.ruling = self.ruling, False
        try:
            yield
        finally:
            self.ruling = was

    @property
    def undoable(self) -> bool:
        return self.ruling and (bool(self.images) or any(each.ruling == self.seq for each in self.entries))

    def create(self, piece: P) -> P:
        return self.create_all([piece])[0]

    def create_all(self, pieces: Sequence[P]) -> Sequence[P]:
        """Add pieces of one kind."""
        if not pieces:
            return pieces
        kind = type(pieces[0])
        floor = max((each.order for each in self.snapshot.of(kind).values()), default=0)
        for piece in pieces:
            piece.campaign_id = self.campaign.id
            # A coarse clock must not tie two pieces, or each process could sort them differently.
            piece.order = floor = max(piece.order, floor + 1)
        return self.restore(pieces)

    def restore(self, pieces: Sequence[P]) -> Sequence[P]:
        """Insert pieces of one kind exactly as given."""
        kind = type(pieces[0])
        kind._default_manager.bulk_create(pieces)
        for piece in pieces:
            self._note(kind, piece.id, None, piece.image())
        self.snapshot = self.snapshot.with_pieces(kind, {piece.id: piece for piece in pieces})
        return pieces

    def save(self, piece: P, **fields: Any) -> P:
        """Write those of `fields` that differ, and return the piece as it now is."""
        old = self.snapshot.get(type(piece), piece.id)
        new = self._update(old, fields)
        if new is not old:
            self.snapshot = self.snapshot.with_pieces(type(piece), {piece.id: new})
        return new

    def delete(self, *pieces: Piece) -> None:
        """Remove pieces of one kind."""
        if not pieces:
            return
        kind = type(pieces[0])
        kind._default_manager.filter(id__in=[piece.id for piece in pieces]).delete()
        for piece in pieces:
            self._note(kind, piece.id, self.snapshot.get(kind, piece.id).image(), None)
        self.snapshot = self.snapshot.with_pieces(kind, dict.fromkeys(piece.id for piece in pieces))

    def save_campaign(self, **fields: Any) -> None:
        self.snapshot = self.snapshot.with_campaign(self._update(self.campaign, fields))

    def post(
        self,
        kind: str,
        card: Card,
        shown: Card | None,
        *,
        audience: Iterable[str] = (),
        by: tuple[str, str] | None = None,
        faces: Sequence[tuple[int, int]] = (),
    ) -> Entry:
        """Add to the log. GMs read `card` and players `shown`; an `audience` of seat ids narrows both.

        `by` is the seat's id and name to sign it with, if not the sender's.
        """
        audience, (seat, author) = list(audience), by or (self.seat.id, self.seat.name)
        entry = Entry(
            campaign_id=self.campaign.id,
            seq=self.seq,
            kind=kind,
            seat=seat,
            author=author,
            audience=f",{','.join(audience)}," if audience else "",
        )
        return self.amend(entry, card=card, shown=shown, faces=[list(face) for face in faces] or None)

    def note(self, text: str, *, secret: bool = False, anonymous: bool = False) -> Entry:
        """Log a plain sentence, for everyone or only for GMs."""
        card = cards.sentence(text)
        return self.post("note", card, None if secret else card, by=("", "") if anonymous else None)

    def amend(self, entry: Entry, **fields: Any) -> Entry:
        for name, value in fields.items():
            setattr(entry, name, value)
        entry.revised = self.seq
        entry.text = cards.searchable(entry.author, entry.card)
        entry.shown_text = cards.searchable(entry.author, entry.shown) if entry.shown else ""
        if self.ruling:
            entry.ruling = self.seq
        columns = {name: getattr(entry, name) for name in sql.fields_of(Entry) if name != "id"}
        if entry.pk is None:
            entry.pk = sql.insert(Entry, columns)
        else:
            sql.update(Entry, entry.pk, columns)
        self.entries.append(entry)
        return entry

    def journal(self) -> list[list[Any]]:
        """What changed, for `Event.changes`."""
        images = {
            (kind, key): edits.shortened(*pair, kind.loose)
            for (kind, key), pair in self.images.items()
            if self.ruling
        }
        return [[kind._meta.label_lower, key, *images.get((kind, key), ())] for kind, key in self.touched]

    def _update(self, old: M, fields: dict[str, Any]) -> M:
        changed = {name: value for name, value in fields.items() if getattr(old, name) != value}
        if not changed:
            return old
        kind = type(old)
        sql.update(kind, old.pk, changed)
        self._note(kind, old.pk, {name: getattr(old, name) for name in changed}, changed)
        # Built afresh, so that nothing cached on the old instance comes along.
        return sql.instance(
            kind, ({name: getattr(old, name) for name in sql.fields_of(kind)} | changed).items()
        )

    def _note(self, kind: type[Model], key: str, before: Image, after: Image) -> None:
        self.touched[kind, key] = None
        if not (self.ruling and getattr(kind, "undoable", False)):
            return
        if (earlier := self.images.get((kind, key))) is not None:
            first, last = earlier
            before = first and {**(before or {}), **first}
            after = after and {**(last or {}), **after}
        self.images[kind, key] = (before, after)
