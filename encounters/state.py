"""A campaign as the rules' `State`, and an outcome written back."""

from characters.models import Character, GearRow
from characters.state import out_of_a_fight, store
from encounters.models import Clock, Encounter
from rules.engine import fights, storage
from rules.engine.state import AnyState
from tabletop.campaigns.change import Change
from tabletop.campaigns.models import Seat
from tabletop.campaigns.snapshot import Snapshot, derived


def running(snapshot: Snapshot) -> Encounter | None:
    return next(iter(snapshot.of(Encounter).values()), None)


@derived(Character, Clock, Encounter, GearRow)
def state_of(snapshot: Snapshot) -> AnyState:
    """Shared between readers: `resolve` copies it, and so must anyone else who changes it."""
    state, encounter = out_of_a_fight(snapshot), running(snapshot)
    state.fight = storage.load_fight(encounter.fight) if encounter else None
    for clock in snapshot.of(Clock).values():
        state.clock = clock.seconds
    state.answers = {}
    return state


def save_state(change: Change, after: AnyState, *, turn_taken: bool = False) -> None:
    before, encounter = state_of(change.snapshot), running(change.snapshot)
    for key, figure in after.characters.items():
        if figure != before.characters[key]:
            store(change, figure)
    if after.clock != before.clock:
        clock = next(iter(change.snapshot.of(Clock).values()), None)
        change.save(clock, seconds=after.clock) if clock else change.create(Clock(seconds=after.clock))
    if after.fight is None or not after.fight.seating:
        change.delete(*change.snapshot.of(Encounter).values())
    elif encounter is None:
        change.create(Encounter(fight=storage.dump_fight(after.fight)))
    else:
        moved_on = turn_taken or _whose_turn(change, before) != _whose_turn(change, after)
        # An unchanged fight keeps the form in which it was stored, which is what undo's images expect.
        fight = encounter.fight if after.fight == before.fight else storage.dump_fight(after.fight)
        change.save(encounter, fight=fight, turn=encounter.turn + moved_on)


def _whose_turn(change: Change, state: AnyState) -> tuple[int | None, str | None]:
    holder = fights.holder(change.snapshot.system, state)
    return state.fight.round if state.fight else None, holder.id if holder else None


def in_the_fight(snapshot: Snapshot, character: str) -> bool:
    return character in seated(snapshot)


@derived(Encounter)
def seated(snapshot: Snapshot) -> frozenset[str]:
    encounter = running(snapshot)
    return frozenset(encounter.fight["seating"] if encounter else ())


@derived(Character, Clock, Encounter, GearRow)
def holder_id(snapshot: Snapshot) -> str:
    """Whose turn it is, which is never a secret."""
    holder = fights.holder(snapshot.system, state_of(snapshot))
    return holder.id if holder else ""


PLAY = (Character, Clock, Encounter, GearRow, Seat)
