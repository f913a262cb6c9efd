"""What the search box finds of the cast, the library and the campaign's tables."""

from collections.abc import Iterator

from characters.cast import cast
from characters.gear.dialogs import visible_rows
from characters.models import Character, GearRow
from rules.engine.creatures import CREATURES
from tabletop.campaigns.models import Seat
from tabletop.campaigns.snapshot import Snapshot, derived
from tabletop.campaigns.visibility import Viewer
from tabletop.live.registry import View
from tabletop.table.finder import Group, Search, Thing, opening, source, thing


@source
def found(view: View, search: Search) -> list[Thing]:
    snapshot, viewer = view.snapshot, view.viewer
    return [*_cast(snapshot, viewer), *(_library(snapshot) if viewer.gm else ()), *_rows(snapshot, viewer.gm)]


@derived(Character, Seat, GearRow)
def _cast(snapshot: Snapshot, viewer: Viewer) -> list[Thing]:
    def things() -> Iterator[Thing]:
        for key, who in cast(snapshot, viewer).items():
            marks = (
                who.owner and f"Played by {who.owner}",
                who.health,
                "Hidden" if who.hidden else "Not yet seen" if who.unknown else "",
                who.alias and f"Known as {who.alias}",
            )
            yield thing(
                Group.CHARACTERS,
                "circle-user-round",
                who.name,
                {"data-sheet": key},
                " · ".join(filter(None, marks)),
                also=f"{who.alias} {who.owner} {'my sheet inventory' if who.mine else ''}",
                usual=who.player,
            )

    return [*things()]


@derived(Character)
def _library(snapshot: Snapshot) -> list[Thing]:
    names = dict.fromkeys(each.name for each in snapshot.of(Character).values() if each.library)
    return [
        thing(Group.CREATURES, "library", name, opening("library", search=name), "Your library")
        for name in names
    ]


@derived(GearRow)
def _rows(snapshot: Snapshot, gm: bool) -> list[Thing]:
    def things() -> Iterator[Thing]:
        for table in (each for each in snapshot.system.tables if gm or not each.secret):
            for row, hidden in visible_rows(snapshot, table, gm=gm):
                if gm and table.key == CREATURES and not hidden:
                    group, icon, does = Group.CREATURES, "skull", opening("library", search=row.name)
                else:
                    group, icon = Group.ROWS, "swords" if table.carried else "sparkles"
                    does = opening("tables", table=table.key, search=row.name)
                detail = " · ".join(filter(None, (table.label, "Hidden" * hidden, row.summary()[:160])))
                yield thing(group, icon, row.name, does, detail, also=table.label)

    return [*things()]
