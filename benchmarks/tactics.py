"""The tactics: how quick they are on a map, how well they fight, and that they never stall."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random
from statistics import median
from time import perf_counter

from benchmarks import first_tactics
from benchmarks.figures import Figure, percentile
from rules.engine import fights
from rules.engine.creation import shipped_cast
from rules.engine.offers import Action
from rules.engine.play import Play
from rules.engine.resolve import admit
from rules.engine.simulation import Plan, simulate
from rules.engine.simulation.bout import MOST_ROUNDS, Bout
from rules.engine.simulation.lineup import line_up
from rules.engine.state import FOES, PARTY, AnyCharacter, AnyState
from rules.engine.system import AnySystem
from rules.engine.tactics import turn
from rules.engine.tactics.battle import Battle
from rules.engine.tactics.walking import Step
from rules.engine.tape import Tape
from rules.systems import all_systems, system_for
from tests.support.battles import arena_of, generated, lined_up, rooms, scattered

MIRRORS = {  # a caster, an archer and two who fight hand to hand
    "bind": (("Ilwen", "Sefa", "Ada", "Borrin"), ("Marsh witch", "Poacher", "Brigand", "Brigand captain")),
    "amar": (
        ("Ysolde Ember", "Torvald Quickwater", "Hedda Ironside", "Osk Bryony"),
        ("Mother Cinder", "Reed Stalker", "Toll Robber", "Captain Skarn"),
    ),
}


def _in_a_dungeon(
    system: AnySystem, ours: int, theirs: int, seed: int, *, apart: bool = True
) -> tuple[AnyState, Battle]:
    """Among about 2,000 walls, in rooms of twelve squares. If `apart`, about half of the foes are in the next room."""
    cast, rng = shipped_cast(system), Random(seed)
    party = islice(cycle(each.name for each in cast.characters if each.player), ours)
    state = lined_up(system, party, islice(cycle(cast.sample.foes), theirs))
    arena = arena_of((48, 60), *rooms(rng, 5, 4, 12, pieces=33), scale=system.square)
    return state, scattered(
        arena, state, rng, {PARTY: (24, 12, 29, 24), FOES: (31, 12, 42 if apart else 36, 24)}
    )


def _suggestions(system: AnySystem) -> Iterator[float]:
    """Each with its odds. The first of each fight also lays the map out."""
    for seed in range(3):
        state, battle = _in_a_dungeon(system, 8, 12, seed)
        battle.map.surveys = False  # type: ignore[attr-defined]
        fights.join(
            system,
            Play(system, state, Action("join_fight"), Tape(fresh=lambda sides: 1)),
            [*state.characters.values()],
        )
        for who in state.characters:
            start = perf_counter()
            turn.plan(system, state, battle, who, Random(0)).chance(system)
            yield (perf_counter() - start) * 1000


def _simulation(system: AnySystem, *, apart: bool = False) -> float:
    state, battle = _in_a_dungeon(system, 4, 6, 0, apart=apart)
    start = perf_counter()
    *_, report = simulate(system, state, Plan(variants=False), battle)
    assert report["fights"] == Plan().fights
    return perf_counter() - start


class Mirrored(Bout):
    old_side = FOES

    def _decide(self, actor: AnyCharacter, foes: Sequence[AnyCharacter]) -> Step:
        if actor.side == self.old_side:
            return first_tactics.decide(self.system, self.state, self.battle, actor, foes, self.rng)
        return super()._decide(actor, foes)


def _share_won(system: AnySystem, *, on_a_map: bool, times: int = 250) -> float:
    """Each line-up, with the new tactics on either side in turn. An undecided fight counts as lost."""
    won, rng = [], Random(0)
    for band in MIRRORS[system.key]:
        state, arena = lined_up(system, band, band), arena_of((12, 22), scale=system.square)
        for new, old in ((PARTY, FOES), (FOES, PARTY)) * times:
            battle = (
                scattered(arena, state, rng, {PARTY: (1, 1, 6, 11), FOES: (16, 1, 21, 11)})
                if on_a_map
                else None
            )
            bout = Mirrored(system, line_up(system, state, battle=battle), rng)
            bout.old_side = old
            won.append(bout.fight().winner == new)
    return sum(won) / len(won)


class Admitted(Bout):
    def _decide(self, actor: AnyCharacter, foes: Sequence[AnyCharacter]) -> Step:
        step = super()._decide(actor, foes)
        return step._replace(action=step.action and admit(self.system, self.state, step.action))


def stalls(system: AnySystem, seeds: range) -> list[int]:
    """Those of the generated fights that nobody wins. A step that the rules refuse is raised."""
    lineups = (
        (seed, line_up(system, state, battle=battle))
        for seed in seeds
        for state, battle in [generated(system, seed)]
    )
    endings = ((seed, Admitted(system, lineup, Random(seed)).fight()) for seed, lineup in lineups)
    return [seed for seed, ending in endings if ending.winner is None and ending.rounds >= MOST_ROUNDS]


def tactics(quick: bool) -> Iterator[Figure]:
    if quick:
        return
    for system in (each for each in all_systems() if each.has_tactics):
        times, name = [*_suggestions(system)], system.name
        yield Figure(
            f"suggestion_{system.key}_ms",
            f"{name}: a suggestion, 20 combatants among 2,000 walls, p50",
            median(times),
            most=20,
        )
        yield Figure(f"suggestion_{system.key}_p95_ms", "The same, p95", percentile(times, 0.95), most=20)
        yield Figure(
            f"on_a_map_{system.key}_s",
            f"{name}: 2,000 fights of four against six there",
            _simulation(system),
            "s",
            10,
        )
        yield Figure(
            f"searching_{system.key}_s",
            "The same, with half of them to be searched for",
            _simulation(system, apart=True),
            "s",
        )
        yield Figure(
            f"stalls_{system.key}",
            f"{name}: fights that stall, on 500 generated maps",
            len(stalls(system, range(500))),
            "",
            0,
        )
    for system in map(system_for, MIRRORS):
        for on_a_map in (True, False):
            measure = f"{system.name}: mirrored fights won against the first tactics, {'on a' if on_a_map else 'with no'} map"
            share = 100 * _share_won(system, on_a_map=on_a_map)
            yield Figure(
                f"mirrored_{system.key}_{on_a_map}", measure, share, "%", least=60 if on_a_map else None
            )
