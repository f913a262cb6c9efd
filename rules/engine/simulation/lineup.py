"""Who fights: as things stand, and with one enemy more or fewer."""

from collections.abc import Sequence
from math import dist
from random import Random
from typing import NamedTuple

from rules.engine import fights
from rules.engine.creation import create, rested
from rules.engine.effects.in_force import by_word
from rules.engine.encounter_rules import MOST_COMBATANTS
from rules.engine.offers import Action
from rules.engine.refusal import Refusal
from rules.engine.state import PARTY, AnyCharacter, AnyState
from rules.engine.system import AnySystem
from rules.engine.tactics.battle import Battle, Stance
from rules.engine.tape import Tape
from rules.engine.unlogged_play import QuietPlay


class Lineup(NamedTuple):
    state: AnyState
    joining: tuple[str, ...]  # seated afresh in each fight, since that may take a roll
    party: str  # the side whose chances are reported
    battle: Battle

    def fighters(self) -> list[AnyCharacter]:
        return self.state.combatants() + self.state.named(self.joining)


def check_size(combatants: int) -> None:
    if combatants > MOST_COMBATANTS:
        raise Refusal(f"A fight holds at most {MOST_COMBATANTS} combatants.")


def line_up(
    system: AnySystem, state: AnyState, joining: Sequence[str] | None = None, battle: Battle | None = None
) -> Lineup:
    """Those in the fight, and those `joining` it: by default everyone if there is no fight, else nobody."""
    if not system.has_tactics:
        raise system.lack_of_tactics()
    state = state.copy()
    if joining is None:
        joining = () if state.fight else tuple(state.characters)
    if not state.characters.keys() >= set(joining):
        raise Refusal("That character is not at the table.")
    newcomers = tuple(key for key in dict.fromkeys(joining) if not state.fighting(state.characters[key]))
    fighters = state.combatants() + state.named(newcomers)
    check_size(len(fighters))
    if len({each.side for each in fighters if not system.down(each)}) < 2:
        raise Refusal("A fight needs someone standing on each of two sides.")
    for character in fighters:
        character.hidden = False
        by_word(character)  # once, and not again in each fight's copy
    lead = min(fighters, key=lambda each: (each.side != PARTY, not each.player))
    battle = battle or Battle()
    upright = [
        key for key in battle.stances if key in state.characters and not system.down(state.characters[key])
    ]
    first = {battle.stances[key].at: key for key in reversed(upright)}
    crowding = [key for key in upright if first[battle.stances[key].at] != key]
    return Lineup(state, newcomers, lead.side, _with_room(battle, crowding))


def _with_room(battle: Battle, newcomers: Sequence[str]) -> Battle:
    """A copy in which each of these who shares a spot has stepped to the nearest that is free."""
    battle = battle.copy()
    waiting = {key: battle.stances.pop(key) for key in newcomers if key in battle.stances}
    for key, stance in waiting.items():
        taken, reached = {each.at for each in battle.stances.values()}, [stance]
        for each in reached:
            if each.at not in taken:
                stance = each
                break
            around = (Stance(spot, each.size) for spot in battle.map.beside(each, each.size))
            reached += [
                other
                for other in sorted(around, key=lambda other: dist(other.at, stance.at))
                if other not in reached and battle.map.touch(each, other, battle.shut)
            ]
        battle.stances[key] = stance
    return battle


def typical_enemy(system: AnySystem, lineup: Lineup) -> AnyCharacter:
    """The last one standing of the most numerous kind."""
    enemies = [each for each in lineup.fighters() if each.side != lineup.party and not system.down(each)]
    sheets = [each.sheet for each in enemies]
    return max(reversed(enemies), key=lambda each: sheets.count(each.sheet))


def with_another(system: AnySystem, lineup: Lineup, enemy: AnyCharacter) -> Lineup:
    state, key = lineup.state.copy(), enemy.id
    while key in state.characters:
        key += "+"
    twin = state.characters[key] = create(
        system, state.tables, key, enemy.name, enemy.sheet, player=enemy.player
    )
    twin.side, twin.known = enemy.side, enemy.known
    twin.carry(enemy.items)
    rested(system, twin)
    battle = lineup.battle.copy()
    battle.tempers = {**battle.tempers, key: battle.tempers.get(enemy.id, "")}
    if enemy.id in battle.stances:
        battle.stances[key] = battle.stances[enemy.id]
    return Lineup(state, (*lineup.joining, key), lineup.party, _with_room(battle, [key]))


def withdrawn(system: AnySystem, state: AnyState, leaving: Sequence[str]) -> AnyState:
    """A copy in which these have left the fight, and let go of whatever tied them to it."""
    state, rng = state.copy(), Random(0)
    tape = Tape(fresh=lambda sides: rng.randint(1, sides), policy=system.tactics.answer)
    for character in state.named(leaving):
        fights.leave(system, QuietPlay(system, state, Action("leave_fight"), tape), character)
    return state


def without(system: AnySystem, lineup: Lineup, enemy: AnyCharacter) -> Lineup | None:
    """None if that would leave nobody to fight."""
    state = withdrawn(system, lineup.state, [enemy.id])
    fewer = Lineup(
        state,
        tuple(key for key in lineup.joining if key != enemy.id),
        lineup.party,
        lineup.battle.without(enemy.id),
    )
    return (
        fewer
        if any(each.side != lineup.party and not system.down(each) for each in fewer.fighters())
        else None
    )
