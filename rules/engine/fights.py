"""What every fight has: seating, rounds, and whose turn it is."""

from collections.abc import Sequence

from rules.engine.effects import pass_time
from rules.engine.lines import Line
from rules.engine.play import Play
from rules.engine.state import Character, Fight, S, State, T
from rules.engine.system import System
from rules.engine.visibility import in_the_open, is_hidden


def called(system: System[S, T], state: State[S, T]) -> list[Character[S, T]]:
    queue = state.named(state.fight.called) if state.fight else []
    return [character for character in queue if not system.down(character)]


def holder(system: System[S, T], state: State[S, T]) -> Character[S, T] | None:
    """Whose turn it is."""
    return state.once(_holder, system) if state.fight else None


def _holder(state: State[S, T], system: System[S, T]) -> Character[S, T] | None:
    if first := in_the_open(called(system, state)):
        return first[0]
    return system.turns.holder(state, in_the_open(state.combatants()))


def order(system: System[S, T], state: State[S, T]) -> list[Character[S, T]]:
    """The tracker's order, hidden combatants included, without those who are down."""
    first = called(system, state)
    ids = {character.id for character in first}
    rest = (each for each in state.combatants() if each.id not in ids and not system.down(each))
    return first + sorted(rest, key=system.turns.place)


def join(system: System[S, T], play: Play[S, T], joining: Sequence[Character[S, T]]) -> None:
    """Seat combatants, starting a fight if there is none."""
    fight = play.state.fight = play.state.fight or Fight()
    starting, seen = not fight.seating, in_the_open(play.state.combatants())
    fight.seating += tuple(character.id for character in joining)
    if starting:
        fight.pointer = None
        fight.apart = tuple(each.id for each in _on_hand(system, play.state))
    fight.apart = tuple(key for key in fight.apart if key not in fight.seating)
    for character in joining:
        system.turns.refresh(play, character)
    system.turns.seat(play, sorted(joining, key=is_hidden), seen)


def leave(system: System[S, T], play: Play[S, T], character: Character[S, T]) -> None:
    if (fight := play.state.fight) and character.id in fight.seating:
        system.turns.unseat(play, character)
        fight.seating = tuple(key for key in fight.seating if key != character.id)
        fight.apart += (character.id,)
        uncall(fight, character.id)


def newcomers(system: System[S, T], state: State[S, T]) -> list[Character[S, T]]:
    """Who has turned up, been revealed or got up since the fight began, and is not in it yet."""
    settled = {*state.fight.seating, *state.fight.apart} if state.fight else state.characters.keys()
    return [each for each in _on_hand(system, state) if each.id not in settled]


def _on_hand(system: System[S, T], state: State[S, T]) -> list[Character[S, T]]:
    return [each for each in in_the_open(state.characters.values()) if not system.down(each)]


def call(fight: Fight, *keys: str) -> None:
    """Put these next, ahead of anyone already called."""
    fight.called = tuple(dict.fromkeys((*keys, *fight.called)))


def uncall(fight: Fight, key: str) -> None:
    if key in fight.called:
        fight.called = tuple(each for each in fight.called if each != key)


def next_round(system: System[S, T], play: Play[S, T]) -> None:
    fight = play.state.fight
    assert fight is not None
    system.turns.end_round(play)
    fight.round += 1
    fight.called, fight.pointer = (), None
    play.lines.append(Line("round", (f"Round {fight.round}",)))
    pass_time(play, system.round_seconds(play.state.options))
    for character in play.state.combatants():
        system.turns.refresh(play, character)


def end(system: System[S, T], play: Play[S, T]) -> None:
    system.turns.end_round(play)
    for character in play.state.combatants():
        leave(system, play, character)
    play.state.fight = None
    pass_time(play, system.round_seconds(play.state.options))


def advance(system: System[S, T], play: Play[S, T]) -> None:
    """Begin the next round if this one is over and anyone is left to fight it."""
    state = play.state
    if state.fight is None or in_the_open(called(system, state)):
        return
    seen = in_the_open(state.combatants())
    if system.turns.round_over(state, seen) and not all(map(system.down, seen)):
        next_round(system, play)
