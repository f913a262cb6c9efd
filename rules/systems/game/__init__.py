"""GAME: Greatly Abbreviated Mechanics, Etc., by E. Chris Garrison."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from rules.engine.clock import read_duration
from rules.engine.gear import Renamed, Reworded
from rules.engine.lamps import LIGHTS
from rules.engine.money import Coin
from rules.engine.offers import Input, one_of
from rules.engine.refusal import Refusal
from rules.engine.sheets import budget_option
from rules.engine.state import Effect, Pool
from rules.engine.system import Rule, System, TableRule, always, in_a_fight
from rules.systems.game import abilities, attacks, awards, belongings, checks, turns, wounds
from rules.systems.game.builder import PointBuy
from rules.systems.game.creatures import CREATURES
from rules.systems.game.difficulty import SITUATIONS
from rules.systems.game.gear import ABILITIES, ARMOUR, WEAPONS
from rules.systems.game.sheet import Fighter, GamePlay, GameSheet, GameState, GameStatus, down
from rules.systems.game.tactics import GameTactics
from rules.systems.game.traits import numbers, traits
from rules.systems.game.vocabulary import CONDITIONS, VOCABULARY
from rules.systems.game.written_checks import WRITTEN_CHECKS

USUAL_ROUND = 5  # seconds
OPTIONS = (
    budget_option("Starting points", 75, most=1000, help="What a new character may spend."),
    one_of(
        "damage",
        "Damage lands",
        (("at_once", "At once"), ("round_end", "When the round ends")),
        help="When it waits for the round’s end, someone struck down still gets their attack.",
    ),
    Input(
        "round_length",
        "A round lasts",
        "text",
        f"{USUAL_ROUND} seconds",
        help="Each round moves the clock on by this much.",
    ),
)


class Game(System[GameSheet, GameStatus]):
    key = "game"
    name = "GAME"
    accent = "blue"
    mood = "stars"
    tagline = "Any genre on one sheet of paper: buy it with points, roll 3d6 under it."
    sheet = GameSheet
    reworded = (
        Reworded(
            ABILITIES.key,
            "Invisibility",
            "description",
            "Fade from sight. The GM sets the penalty to find or hit you.",
        ),
    )
    status = GameStatus
    tables = (WEAPONS, ARMOUR, LIGHTS, ABILITIES, CONDITIONS, CREATURES)
    options = OPTIONS
    rules = {
        "attack": Rule(attacks.offer_attack, attacks.attack, rolls=True),
        "ability": Rule(abilities.offer_ability, abilities.use_ability, rolls=True, needs="an Ability"),
        "check": Rule(checks.offer_check, checks.check, takes_turn=False, rolls=True),
        "contest": Rule(checks.offer_contest, checks.contest, rolls=True, probes=True),
        "hold": Rule(turns.offer_hold, turns.hold),
        "act_now": Rule(turns.offer_act_now, turns.act_now, takes_turn=False),
        "drop_ability": Rule(abilities.offer_drop, abilities.drop, takes_turn=False),
        "draw": belongings.DRAW.rule(),
        "wear": belongings.ending_the_turn(belongings.WEAR.rule()),
        "use_item": belongings.ending_the_turn(belongings.USE.rule()),
        "pass": Rule(in_a_fight(always(turns.PASS)), turns.pass_turn),
    }
    table_rules = {
        "award_experience": TableRule(awards.offer_experience, awards.award_experience),
        "restore": TableRule(awards.offer_restore, awards.restore),
    }
    vocabulary = VOCABULARY
    acts = {"stun": wounds.stun, "power": abilities.gain_power}
    protection = staticmethod(wounds.protection)
    wound = staticmethod(wounds.wound)
    standing = (attacks.DODGE,)
    situations = SITUATIONS
    results = {"success": "Success", "draw": "Draw", "failure": "Failure"}
    turns = turns.DexterityOrder()
    builder = PointBuy()
    tactics = GameTactics()
    unit = "metres"
    square = 2
    coins = (Coin("credits", also=("cr",)),)
    written_checks = WRITTEN_CHECKS
    health = staticmethod(wounds.health)
    down = staticmethod(down)
    traits = staticmethod(traits)
    numbers = staticmethod(numbers)

    def pools(self, character: Fighter) -> tuple[Pool, ...]:
        sheet = character.sheet
        return (
            Pool("body", "Body", sheet.body, least=None, vital=True),
            Pool("stun", "Stun", sheet.stun, least=None, vital=True),
            # A drop in Power would give away an Ability that was declared in secret.
            Pool("power", "Power", sheet.power, private=True),
        )

    def dice_for(self, state: GameState, actor: Fighter, action: str) -> str:
        return "3d6" + ", then the opponent’s" * (action == "contest")

    def round_seconds(self, options: Mapping[str, Any]) -> int:
        with suppress(Refusal):  # it is free text, and may be "a heartbeat"
            return read_duration(options["round_length"])[1] or USUAL_ROUND
        return USUAL_ROUND

    def rows_named(self, sheet: GameSheet) -> Iterable[tuple[str, str]]:
        return [(ABILITIES.key, name) for name in sheet.abilities]

    def rename(self, character: Fighter, renamed: Renamed) -> None:
        sheet, status = character.sheet, character.status
        bought = {renamed(ABILITIES.key, name): each for name, each in sheet.abilities.items()}
        character.sheet = sheet.changed(abilities=bought)
        status.active = tuple((renamed(ABILITIES.key, name), secret) for name, secret in status.active)
        character.effects = tuple(
            each._replace(name=renamed(ABILITIES.key, each.name)) if each.source == character.id else each
            for each in character.effects
        )

    def pool_changed(self, play: GamePlay, character: Fighter, *, hurt: bool) -> None:
        wounds.end_abilities_if_down(play, character)

    def kept_up(self, bearer: Fighter, effect: Effect) -> bool:
        return effect.name in dict(bearer.status.active)

    def forget_secrets(self, character: Fighter) -> None:
        status = character.status
        status.active = tuple((name, secret) for name, secret in status.active if not secret)
        character.effects = tuple(each for each in character.effects if each.shown_to != "bearer")

    def report(self, state: GameState, character: Fighter) -> dict[str, Any]:
        return {
            **character.pools,
            "points_spent": character.sheet.points_spent,
            "experience": character.sheet.experience,
            "health": wounds.health(character).word,
            "active": [name for name, _ in character.status.active],
        }


SYSTEM = Game()
