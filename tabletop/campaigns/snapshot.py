"""A campaign's present state in memory, as of one event.

The tables are the truth. A snapshot is a cache of them that is good for exactly one sequence number.
"""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, wraps
from operator import attrgetter, itemgetter
from typing import Any, TypeVar, TypeVarTuple

from django.apps import apps
from django.db import transaction
from django.db.models import Model

from rules.catalogue import site_tables
from rules.engine.catalogue import Catalogue
from rules.engine.refusal import Refusal
from rules.engine.system import AnySystem
from tabletop.campaigns import sql
from tabletop.campaigns.models import Campaign, Design, Event, Piece
from tabletop.campaigns.undo_history import History

P = TypeVar("P", bound=Piece)
R = TypeVar("R")
A = TypeVarTuple("A")

Remembered = tuple[object, Any, Hashable]  # what a value rests on, the value, and its key

KEPT = 1000  # snapshots, the most recently used
MOST_REMEMBERED = 4000  # derived values per campaign
FAR_BEHIND = 200  # events, past which loading everything is quicker


@cache
def kinds() -> Mapping[str, type[Piece]]:
    return {model._meta.label_lower: model for model in apps.get_models() if issubclass(model, Piece)}


def _fresh_stamps() -> Mapping[type[Model], object]:
    return dict.fromkeys((Campaign, Event, *kinds().values()), object())


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Never changed. What a command leaves alone keeps its identity in the next one, row by row and kind by kind."""

    seq: int
    campaign: Campaign
    site: Catalogue
    pieces: Mapping[type[Piece], Mapping[str, Any]]
    memo: dict[Hashable, Remembered] = field(default_factory=dict)
    # Two snapshots share a kind's stamp only if they share all its rows.
    stamps: Mapping[type[Model], object] = field(default_factory=_fresh_stamps)
    history: History = field(default_factory=History)  # its stamp is `Event`'s
    # What has been worked out for this very snapshot. `memo` is handed on to the next.
    settled: dict[Hashable, Any] = field(default_factory=dict, init=False)

    @property
    def system(self) -> AnySystem:
        for design in self.of(Design).values():
            return design.applied_to(self.campaign.rules)
        return self.campaign.rules

    def of(self, kind: type[P]) -> Mapping[str, P]:
        """Every piece of a kind by id, oldest first."""
        return self.pieces[kind]

    def get(self, kind: type[P], key: str) -> P:
        if (piece := self.of(kind).get(key)) is None:
            raise missing(kind)
        return piece

    def remember(self, key: Hashable, basis: object, value: object) -> Remembered:
        if len(self.memo) > MOST_REMEMBERED:
            self.memo.clear()
        known = self.memo[key] = basis, value, key
        return known

    def with_pieces(self, kind: type[Piece], changed: Mapping[str, Piece | None]) -> "Snapshot":
        held = dict(self.pieces[kind])
        in_order = True
        for key, piece in changed.items():
            if piece is None:
                held.pop(key, None)
                continue
            if key not in held and held:
                in_order &= piece.order >= held[next(reversed(held))].order
            held[key] = piece
        pieces = {**self.pieces, kind: held if in_order else _by_id(held.values())}
        return Snapshot(
            self.seq, self.campaign, self.site, pieces, self.memo, self._stamped(kind), self.history
        )

    def with_history(self, history: History) -> "Snapshot":
        return Snapshot(
            self.seq, self.campaign, self.site, self.pieces, self.memo, self._stamped(Event), history
        )

    def _stamped(self, kind: type[Model]) -> Mapping[type[Model], object]:
        # Whatever is derived may rest on the design, as it may on the campaign's row.
        return {**self.stamps, **dict.fromkeys((kind, Campaign) if kind is Design else (kind,), object())}

    def with_campaign(self, campaign: Campaign) -> "Snapshot":
        same = campaign.tables_version == self.campaign.tables_version
        site = self.site if same else site_tables(campaign.rules)
        return replace(self, campaign=campaign, site=site, stamps=self._stamped(Campaign))


Need = type[Model] | Callable[[Snapshot], object]


def missing(kind: type[Piece]) -> Refusal:
    """The same words for what is gone and for what is hidden."""
    return Refusal(f"That {kind._meta.verbose_name} is not here any more.")


def basis_of(*needs: Need) -> Callable[[Snapshot], object]:
    """It gives equal values for two snapshots only if they agree in the campaign's row and in these."""
    stamps_needed = itemgetter(Campaign, *(each for each in needs if isinstance(each, type)))
    values_needed = [each for each in needs if not isinstance(each, type)]

    def basis(snapshot: Snapshot) -> object:
        found = stamps_needed(snapshot.stamps)
        for value_of in values_needed:
            found = (found, value_of(snapshot))
        return found

    return basis


def derived(*needs: Need) -> Callable[[Callable[[Snapshot, *A], R]], Callable[[Snapshot, *A], R]]:
    """Remember `function(snapshot, *hashables)` until the campaign row or a piece of these kinds changes.

    A need can also be another derived value, which counts as changed only when it comes out different.
    """
    basis_in = basis_of(*needs)

    def decorate(function: Callable[[Snapshot, *A], R]) -> Callable[[Snapshot, *A], R]:
        @wraps(function)
        def remembered(snapshot: Snapshot, *args: *A) -> R:
            if (known := snapshot.settled.get(key := (function, args) if args else function)) is None:
                basis, known = basis_in(snapshot), snapshot.memo.get(key)
                if known is None or known[0] != basis:
                    known = snapshot.remember(key, basis, function(snapshot, *args))
                # Under its first key, so that what is unchanged leaves the garbage collector nothing new.
                snapshot.settled[known[2]] = known
            value: R = known[1]
            return value

        return remembered

    return decorate


_kept: OrderedDict[str, Snapshot] = OrderedDict()
_keeping = threading.Lock()


def keep(snapshot: Snapshot) -> None:
    key = snapshot.campaign.id
    with _keeping:
        if key not in _kept or _kept[key].seq < snapshot.seq:
            _kept[key] = snapshot
        _kept.move_to_end(key)
        if len(_kept) > KEPT:
            _kept.popitem(last=False)


def forget(campaign_id: str) -> None:
    with _keeping:
        _kept.pop(campaign_id, None)


def current(campaign_id: str) -> Snapshot:
    """The campaign as it is now. Raises `Campaign.DoesNotExist`."""
    before = _last_event(campaign_id)
    if (known := _kept.get(campaign_id)) and known.seq >= before:
        return known
    # Reading without the lock is sound if no command ran meanwhile, and holds nobody up.
    snapshot = read_at(campaign_id, before)
    if _last_event(campaign_id) != before:
        with transaction.atomic():
            snapshot = read_at(campaign_id, Campaign.objects.select_for_update().get(id=campaign_id).seq)
    keep(snapshot)
    return snapshot


def last_events(campaign_ids: Sequence[str]) -> dict[str, int]:
    """The sequence number of each of these campaigns that still exists."""
    blanks = ", ".join(["%s"] * len(campaign_ids))
    found = f"SELECT id, seq FROM campaigns_campaign WHERE id IN ({blanks}) AND clear_after IS NULL"
    return dict(sql.query(found, campaign_ids))


def _last_event(campaign_id: str) -> int:
    if (seq := last_events([campaign_id]).get(campaign_id)) is None:
        raise Campaign.DoesNotExist
    return seq


def read_at(campaign_id: str, seq: int) -> Snapshot:
    """The tables as they stand, which the caller knows to be as of event `seq`."""
    known = _kept.get(campaign_id)
    if known and known.seq == seq:
        return known
    campaign = Campaign.objects.get(id=campaign_id)
    if known is None or not 0 < seq - known.seq < FAR_BEHIND:
        pieces = {kind: _by_id(sql.in_campaign(kind, campaign_id)) for kind in kinds().values()}
        return Snapshot(seq, campaign, site_tables(campaign.rules), pieces, history=History.read(campaign_id))
    touched = defaultdict(set)
    for changes in Event.objects.filter(campaign=campaign_id, seq__gt=known.seq).values_list(
        "changes", flat=True
    ):
        for label, key, *_ in changes:
            touched[label].add(key)
    snapshot = known.with_campaign(campaign) if touched.pop(Campaign._meta.label_lower, None) else known
    for label, keys in touched.items():
        kind = kinds()[label]
        snapshot = snapshot.with_pieces(kind, dict.fromkeys(keys) | kind._default_manager.in_bulk(keys))
    return replace(snapshot.with_history(History.read(campaign_id)), seq=seq)


def _by_id(pieces: Iterable[Piece]) -> dict[str, Piece]:
    return {piece.id: piece for piece in sorted(pieces, key=attrgetter("order"))}
