"""A campaign's present state in memory, as of one event.

The tables are the truth. A snapshot is a cache of them that is good for exactly one sequence number.
"""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, wraps
from operator import attrgetter, is_
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django.apps import apps
from django.db import transaction

from rules.catalogue import SiteTables, site_tables
from rules.engine.refusal import Refusal
from rules.engine.system import AnySystem
from tabletop.campaigns.models import Campaign, Event, Piece

P = TypeVar("P", bound=Piece)
R = TypeVar("R")
A = ParamSpec("A")

KEPT = 1000  # snapshots, the most recently used
MOST_REMEMBERED = 2000  # derived values per campaign
FAR_BEHIND = 200  # events, past which loading everything is quicker


@cache
def kinds() -> Mapping[str, type[Piece]]:
    return {model._meta.label_lower: model for model in apps.get_models() if issubclass(model, Piece)}


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Never changed. What a command leaves alone keeps its identity in the next one, row by row and kind by kind."""

    seq: int
    campaign: Campaign
    site: SiteTables
    pieces: Mapping[type[Piece], Mapping[str, Any]]
    memo: dict[Hashable, tuple[tuple[object, ...], Any]] = field(default_factory=dict)

    @property
    def system(self) -> AnySystem:
        return self.campaign.rules

    def of(self, kind: type[P]) -> Mapping[str, P]:
        """Every piece of a kind by id, oldest first."""
        return self.pieces[kind]

    def get(self, kind: type[P], key: str) -> P:
        if (piece := self.of(kind).get(key)) is None:
            raise missing(kind)
        return piece

    def with_pieces(self, kind: type[Piece], changed: Mapping[str, Piece | None]) -> "Snapshot":
        rows = dict(self.pieces[kind])
        in_order = True
        for key, piece in changed.items():
            if piece is None:
                rows.pop(key, None)
                continue
            if key not in rows and rows:
                in_order &= piece.order >= rows[next(reversed(rows))].order
            rows[key] = piece
        pieces = {**self.pieces, kind: rows if in_order else _by_id(rows.values())}
        return Snapshot(self.seq, self.campaign, self.site, pieces, self.memo)

    def with_campaign(self, campaign: Campaign) -> "Snapshot":
        same = campaign.tables_version == self.campaign.tables_version
        return replace(self, campaign=campaign, site=self.site if same else site_tables(campaign.rules))


def missing(kind: type[Piece]) -> Refusal:
    """The same words for what is gone and for what is hidden."""
    return Refusal(f"That {kind._meta.verbose_name} is not here any more.")


def derived(
    *needs: type[Piece],
) -> Callable[[Callable[Concatenate[Snapshot, A], R]], Callable[Concatenate[Snapshot, A], R]]:
    """Remember `function(snapshot, *hashables)` until the campaign row or a piece of these kinds changes."""

    def decorate(function: Callable[Concatenate[Snapshot, A], R]) -> Callable[Concatenate[Snapshot, A], R]:
        @wraps(function)
        def remembered(snapshot: Snapshot, /, *args: A.args, **kwargs: A.kwargs) -> R:
            key = (function, *args, *kwargs.items())
            basis = (snapshot.campaign, *[snapshot.pieces[kind] for kind in needs])
            known = snapshot.memo.get(key)
            if known is None or not all(map(is_, known[0], basis)):
                if len(snapshot.memo) > MOST_REMEMBERED:
                    snapshot.memo.clear()
                known = snapshot.memo[key] = (basis, function(snapshot, *args, **kwargs))
            return cast("R", known[1])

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
    seq = Campaign.objects.values_list("seq", flat=True)
    before = seq.get(id=campaign_id)
    if (known := _kept.get(campaign_id)) and known.seq >= before:
        return known
    # Reading without the lock is sound if no command ran meanwhile, and holds nobody up.
    snapshot = read_at(campaign_id, before)
    if seq.get(id=campaign_id) != before:
        with transaction.atomic():
            snapshot = read_at(campaign_id, seq.select_for_update().get(id=campaign_id))
    keep(snapshot)
    return snapshot


def read_at(campaign_id: str, seq: int) -> Snapshot:
    """The tables as they stand, which the caller knows to be as of event `seq`."""
    known = _kept.get(campaign_id)
    if known and known.seq == seq:
        return known
    campaign = Campaign.objects.get(id=campaign_id)
    if known is None or not 0 < seq - known.seq < FAR_BEHIND:
        pieces = {
            kind: _by_id(kind._default_manager.filter(campaign=campaign_id)) for kind in kinds().values()
        }
        return Snapshot(seq, campaign, site_tables(campaign.rules), pieces)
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
    return replace(snapshot, seq=seq)


def _by_id(pieces: Iterable[Piece]) -> dict[str, Piece]:
    return {piece.id: piece for piece in sorted(pieces, key=attrgetter("order"))}
