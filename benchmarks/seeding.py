"""Campaigns to measure, made through the product's own commands before a server starts."""

import random
from collections.abc import Iterable
from itertools import cycle, islice
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, transaction

from benchmarks.sockets import Line, Party
from characters.models import Character
from characters.roster import enrol, from_written
from encounters.maps import scenes
from encounters.maps.models import Scene, Token
from encounters.maps.whereabouts import characters_on, live_scene
from encounters.runs import perform
from rules.engine.creation import shipped_cast
from rules.systems import system_for
from tabletop.campaigns import commands
from tabletop.campaigns.access import SEATS
from tabletop.campaigns.change import Change
from tabletop.campaigns.models import Entry, Seat
from tabletop.campaigns.snapshot import current
from tabletop.table.new_campaigns import start_campaign

PLAYERS = 5
COLUMNS, ROWS = 60, 40


class Size(NamedTuple):
    characters: int = 10
    combatants: int = 0
    tokens: int = 20  # on each scene: the first characters', and then props
    walls: int = 0  # any at all turn line of sight on
    scenes: int = 1
    entries: int = 0
    players: int = PLAYERS
    caster: dict[str, Any] | None = None  # the first player's sheet


USUAL = Size(characters=20, combatants=10, tokens=20, walls=50, scenes=3, entries=10_000)
TENFOLD = Size(characters=200, combatants=50, tokens=200, walls=500, scenes=30, entries=100_000)
LARGEST = Size(characters=950, combatants=100, tokens=2500, walls=20_000, players=48)


class Seeded(NamedTuple):
    id: str
    cookies: list[str]  # the GM's, then each player's
    characters: list[str]  # each player's, then the foes
    tokens: list[Token]  # in the same order

    @property
    def path(self) -> str:
        return f"/t/{self.id}/"

    def line(self, port: int, seat: int) -> Line:
        line = Line(port, f"{self.path}socket/", self.cookies[seat])
        line.request({"type": "hello"})
        return line

    def party(self, port: int) -> Party:
        party = Party([self.line(port, seat) for seat in range(len(self.cookies))])
        party.settle()
        return party


@commands.command("seed_table", "site")
def seed_table(change: Change, size: Size) -> None:
    seats = change.create_all([Seat(name=f"Player {number + 1}") for number in range(size.players)])
    shipped = shipped_cast(change.snapshot.system)
    heroes = [each for each in shipped.characters if each.player]
    if size.caster:
        heroes[0] = heroes[0].model_copy(update={"sheet": size.caster})
    foes = [each for each in shipped.characters if each.name in shipped.sample.foes]
    cast = [from_written(change.snapshot, each, owner=seat.id) for seat, each in zip(seats, cycle(heroes))]
    cast += [
        from_written(change.snapshot, each) for each in islice(cycle(foes), size.characters - size.players)
    ]
    # The first few foes come straight after as many players, whom they face.
    cast[PLAYERS:] = (
        cast[size.players :][:PLAYERS] + cast[PLAYERS : size.players] + cast[size.players :][PLAYERS:]
    )
    for number, each in enumerate(cast):
        each.name += f" {number + 1}"
        each.standing = {
            question.key: question.choices[-1][0] for question in change.snapshot.system.standing
        }
    enrol(change, cast)
    if size.combatants:
        perform(change, "join_fight", who=[each.id for each in cast[: size.combatants]])
    for number in range(size.scenes):
        fog = Scene.Fog.SIGHT if size.walls else Scene.Fog.OFF
        scene = scenes.create(
            change, f"Scene {number}", COLUMNS, ROWS, walls=_walls(size.walls), fog=fog.value
        )
        standing = [Token(character=each.id) for each in cast[: size.tokens]]
        standing += [Token(label=f"Crate {each}") for each in range(size.tokens - len(standing))]
        for token, (x, y) in zip(standing, cycle(_squares()), strict=False):
            token.scene, token.x, token.y = scene.id, x, y
        change.create_all(standing)
        scenes.set_stage(change, live=scene.id)


def _squares() -> Iterable[tuple[float, float]]:
    """The party in a row in the middle, a foe facing each, and everyone else scattered."""
    yield from ((28.5 + place, 20.5 + row) for row in (0, 1) for place in range(PLAYERS))
    everywhere = [
        (x + 0.5, y + 0.5) for x in range(COLUMNS) for y in range(ROWS) if not _in_the_clearing(x, y)
    ]
    yield from random.Random(0).sample(everywhere, len(everywhere))


def _in_the_clearing(x: float, y: float) -> bool:
    return 25 <= x <= 35 and 14 <= y <= 24


def _walls(count: int) -> list[list[float]]:
    rng, walls = random.Random(0), list[list[float]]()
    while len(walls) < count:
        x, y = rng.uniform(1, COLUMNS - 1), rng.uniform(1, ROWS - 1)
        if not _in_the_clearing(x, y):
            walls.append([round(each, 2) for each in (x, y, x + rng.uniform(-1, 1), y + rng.uniform(-1, 1))])
    return walls


@transaction.atomic
def seed(size: Size, system: str = "bind") -> Seeded:
    key = start_campaign("Benchmark", system_for(system), None, sample=False).campaign_id
    commands.run(key, commands.SITE, "seed_table", {"size": size})
    if size.entries:
        _fill_log(key, size.entries)
    return seated(key)


def seated(key: str) -> Seeded:
    snapshot = current(key)
    characters = [each.id for each in snapshot.of(Character).values() if not each.library]
    scene = live_scene(snapshot)
    tokens = list(characters_on(snapshot, scene.id).values()) if scene else []
    return Seeded(key, [_cookie(seat) for seat in snapshot.of(Seat).values()], characters, tokens)


def _cookie(seat: Seat) -> str:
    session = SessionStore()
    session[SEATS] = {seat.campaign_id: seat.secret}
    session.create()
    return f"{settings.SESSION_COOKIE_NAME}={session.session_key}"


def _fill_log(key: str, count: int) -> None:
    """A little real talk and dice, copied until the log is long enough."""
    gm = next(iter(current(key).of(Seat).values()))
    for text in (
        "We follow the river north until the light goes.",
        "/r 4d6kh3 + 2",
        "/gr d20",
        "/r 2d6 >= 8",
    ):
        commands.run(key, gm, "say", {"text": text})
    names = [field.column for field in Entry._meta.concrete_fields if field.name not in ("id", "uid")]
    columns = ", ".join(map(connection.ops.quote_name, names))
    with connection.cursor() as cursor:
        while (missing := count - Entry.objects.filter(campaign=key).count()) > 0:
            cursor.execute(
                f"INSERT INTO campaigns_entry (uid, {columns}) SELECT lower(hex(randomblob(8))), {columns} "
                "FROM campaigns_entry WHERE campaign_id = %s LIMIT %s",
                [key, missing],
            )


def move(table: Seeded, player: int, step: int, **fields: Any) -> dict[str, Any]:
    """Up and down the clearing. Steps less than 30 apart never end on one square."""
    token = table.tokens[player]
    return {"type": "move_tokens", "spots": {token.id: (27.5 + step % 6, 15.5 + step // 6 % 5)}, **fields}


def attack(table: Seeded, player: int = 0) -> dict[str, Any]:
    actor, target = table.characters[player], table.characters[PLAYERS + player]
    return {"type": "act", "action": "attack", "actor": actor, "inputs": {"target": target}}
