"""An NPC's temper, which only GMs know."""

from characters.library import stem_of
from characters.models import Character
from encounters.autoplay.battles import post_here
from rules.engine.refusal import Refusal
from rules.engine.tactics.battle import Temper
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import command
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.validation import Id
from tabletop.live.registry import View, dialog, draw

TEMPERS: dict[Temper, str] = {
    "": "Goes for the weakest foe among the nearest, and is subject to morale.",
    "brute": "Charges the nearest foe, fights hand to hand, and never checks morale.",
    "skirmisher": "Backs off to shoot or cast, and goes a long way for a weak foe.",
    "guard": "Holds the spot where it stands now, and goes back to it.",
    "coward": "Keeps its distance, and runs once it is hurt or half its side is down.",
}


def _npc(snapshot: Snapshot, character: str) -> Character:
    if not snapshot.system.has_tactics:
        raise snapshot.system.lack_of_tactics()
    if (npc := snapshot.get(Character, character)).player:
        raise Refusal("Only an NPC can be given a temper.")
    return npc


def _namesakes(snapshot: Snapshot, npc: Character) -> list[Character]:
    """Itself included. Those at the table and those in the library are kept apart."""
    alike = (
        each for each in snapshot.of(Character).values() if not each.player and each.library == npc.library
    )
    return [each for each in alike if stem_of(each.name) == stem_of(npc.name)]


@command("set_temper", "gm", ruling="Setting a temper")
def set_temper(change: Change, character: Id, temper: Temper, namesakes: bool = False) -> None:
    npc = _npc(change.snapshot, character)
    chosen = _namesakes(change.snapshot, npc) if namesakes else [npc]
    for each in chosen:
        change.save(each, temper=temper)
    if temper == "guard":
        post_here(change, (each.id for each in chosen))
    change.label = f"Setting the temper of {f'every {stem_of(npc.name)}' if namesakes else npc.name}"


@dialog("temper", gm=True)
def temper_dialog(view: View, character: Id) -> str:
    npc = _npc(view.snapshot, character)
    return draw(
        "encounters/autoplay/temper.html",
        character=npc.id,
        name=npc.name,
        stem=stem_of(npc.name),
        namesakes=len(_namesakes(view.snapshot, npc)),
        tempers=TEMPERS,
        chosen=npc.temper,
    )
