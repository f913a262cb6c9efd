"""The dialog in which a GM finds NPCs: the campaign's library and the bestiary, searched as one."""

import zlib
from typing import NamedTuple

from characters.bestiary import creature_key, creatures, specimen
from characters.emblems.faces import Face, emblem_for, face_of
from characters.gear.views import Search
from characters.inventory import ItemName
from characters.models import Character, GearRow
from characters.state import figure_of, out_of_a_fight
from encounters.maps.whereabouts import open_scene, private_scene
from encounters.models import PreparedEncounter
from encounters.state import running
from rules.engine.creatures import CREATURES
from rules.spreadsheets.columns import columns_of
from tabletop.campaigns.snapshot import Snapshot, derived
from tabletop.campaigns.validation import Id
from tabletop.campaigns.visibility import ONLOOKERS
from tabletop.live.registry import View, dialog, draw
from tabletop.table.fragments import fragment

PAGE = 40
OWN = "Your library"  # listed as a group among the creatures'
FIGURES = ("Attributes", "Combat")  # the sections of a sheet that head a stat block
UNLISTED = ("name", "group", "description")


class Listing(NamedTuple):
    name: str
    group: str
    summary: str
    face: Face
    character: str = ""  # blank for a creature
    portrait: str = ""


def _kept(snapshot: Snapshot, npc: Character) -> Listing:
    figure = figure_of(snapshot, npc)
    health = [f"{pool.label} {pool.most}" for pool in snapshot.system.pools(figure) if pool.vital]
    arms = ", ".join(item.name for item in figure.items if item.slot) or "Unarmed"
    return Listing(
        npc.name, OWN, " · ".join([*health, arms]), face_of(ONLOOKERS[True], npc), npc.id, npc.portrait
    )


@derived(GearRow)
def _bestiary(snapshot: Snapshot) -> list[Listing]:
    return [
        Listing(row.name, row.group.capitalize(), row.summary(), Face(emblem_for(row.name), "foe"))
        for row in creatures(snapshot).values()
    ]


@derived(Character, GearRow)
def _listings(snapshot: Snapshot) -> list[Listing]:
    kept = (_kept(snapshot, each) for each in snapshot.of(Character).values() if each.library)
    return [*sorted(kept, key=lambda each: each.name.casefold()), *_bestiary(snapshot)]


@dialog("library", gm=True)
def library(view: View, encounter: Id = "", search: Search = "") -> str:
    """With an `encounter`, what is picked is added to it, and nothing reaches the table."""
    snapshot = view.snapshot
    return draw(
        "encounters/library.html",
        campaign=snapshot.campaign.id,
        system=snapshot.system,
        encounter=encounter,
        encounter_name=snapshot.get(PreparedEncounter, encounter).name if encounter else "",
        search=search,
        groups=[OWN, *sorted({each.group for each in _bestiary(snapshot)} - {"", OWN})],
        edition=zlib.crc32(repr(_listings(snapshot)).encode()),
        fighting=running(snapshot) is not None,
        scene=getattr(open_scene(snapshot, view.viewer), "id", ""),
        preparing=private_scene(snapshot) is not None,
    )


@fragment(gm=True)
def found(view: View, search: Search = "", group: Search = "", skip: int = 0) -> str:
    """Those whose names hold the words come before those that only carry or belong to them."""
    words = search.casefold().split()

    def holds(*texts: str) -> bool:
        return all(word in " ".join(texts).casefold() for word in words)

    among = (each for each in _listings(view.snapshot) if group in ("", each.group))
    matches = [each for each in among if holds(each.name, each.group, each.summary)]
    matches.sort(key=lambda each: not holds(each.name))
    return draw(
        "encounters/library_found.html",
        campaign=view.snapshot.campaign.id,
        listings=matches[skip : skip + PAGE],
        more=len(matches) > skip + PAGE and {"search": search, "group": group, "skip": skip + PAGE},
    )


@fragment(gm=True)
def stat_block(view: View, creature: ItemName) -> str:
    snapshot, system = view.snapshot, view.snapshot.system
    row = creatures(snapshot)[creature_key(snapshot, creature)]
    figure = figure_of(snapshot, specimen(snapshot, row))
    traits = system.traits(out_of_a_fight(snapshot), figure)
    pools = [pool for pool in system.pools(figure) if pool.most]
    cells = {each.label: each.value for section in FIGURES for each in traits.get(section, ())}
    for key, column in columns_of(system.table(CREATURES)).items():
        # A default, such as 0 Body Points, stands for a figure that has been worked out.
        if key not in UNLISTED and (value := getattr(row, key)) != type(row).model_fields[key].default:
            cells.setdefault(column.title, column.show(value))
    return draw(
        "encounters/stat_block.html",
        name=row.name,
        description=row.written().notes,
        pools=pools,
        cells=[each for each in cells.items() if each[0] not in (pool.label for pool in pools)],
        rows=[
            item for item in (*figure.items, *(each for each in figure.known if not each.slot)) if item.row
        ],
    )
