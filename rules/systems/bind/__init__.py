"""BIND, by Malin Freeborn. docs/rules/bind.md gives the rules as they are played here."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from rules.engine.gear import Renamed
from rules.engine.money import Coin
from rules.engine.state import Pool
from rules.engine.system import Health, Rule, System, TableRule, in_a_fight
from rules.systems.bind import ambush, armour, growth, jumping_in, morale, movement, resting, traits, wounds
from rules.systems.bind.actions import ACTIONS
from rules.systems.bind.acts import ACTS
from rules.systems.bind.builder import BindBuilder
from rules.systems.bind.creatures import CREATURES
from rules.systems.bind.fighter import BindPlay, BindState, Fighter, Status, is_down, is_dying, steps_per_move
from rules.systems.bind.gear import TABLES
from rules.systems.bind.holds import let_go
from rules.systems.bind.knacks import ABILITIES, KNACKS
from rules.systems.bind.openings import SITUATIONS
from rules.systems.bind.options import OPTIONS, STANDING
from rules.systems.bind.pools import most_fate, most_hp, most_mp
from rules.systems.bind.sheet import Sheet
from rules.systems.bind.spell_table import SPELLS
from rules.systems.bind.tactics import BindTactics
from rules.systems.bind.turns import TURNS
from rules.systems.bind.vocabulary import CONDITIONS, VOCABULARY
from rules.systems.bind.written_checks import WRITTEN_CHECKS


class Bind(System[Sheet, Status]):
    key = "bind"
    name = "BIND"
    tagline = "Gritty fantasy on 2D6, where Action Points set the pace and one roll settles each exchange."
    sheet = Sheet
    status = Status
    tables = (*TABLES, SPELLS, KNACKS, CONDITIONS, CREATURES, ABILITIES)
    options = OPTIONS
    vocabulary = VOCABULARY
    acts = ACTS
    luck = "Fate Points"
    protection = staticmethod(armour.protection)
    wound = staticmethod(wounds.suffer)
    standing = STANDING
    rules = {
        **ACTIONS,
        "pass": Rule(in_a_fight(jumping_in.offer_pass), jumping_in.pass_round, idle=True),
        "jump_in": Rule(
            in_a_fight(jumping_in.offer_jump_in),
            jumping_in.jump_in,
            takes_turn=False,
            outline=in_a_fight(partial(jumping_in.offer_jump_in, most=1)),
        ),
        "hold_back": Rule(jumping_in.offer_hold_back, jumping_in.hold_back, takes_turn=False),
        "roll_attributes": Rule(growth.offer_roll_attributes, growth.roll_attributes, takes_turn=False),
        "part": Rule(movement.offer_part, movement.part_by_hand, takes_turn=False, gm_only=True),
    }
    table_rules = {
        "end_interval": TableRule(resting.offer_end_interval, resting.end_interval),
        "pass_weeks": TableRule(resting.offer_pass_weeks, resting.pass_weeks),
        "award_xp": TableRule(growth.offer_award_xp, growth.award_xp),
        "morale": TableRule(morale.offer_morale, morale.check_morale),
        "surprise": TableRule(ambush.offer_surprise, ambush.surprise),
        "ambush": TableRule(ambush.offer_ambush, ambush.ambush),
    }
    situations = SITUATIONS
    results = {"success": "Success", "tie": "Tie", "failure": "Failure"}
    turns = TURNS
    builder = BindBuilder()
    tactics = BindTactics()
    unit = "steps"
    square = 1
    coins = (Coin("gp", 1000, ("gold",)), Coin("sp", 100, ("silver",)), Coin("cp", 1, ("copper",)))
    written_checks = WRITTEN_CHECKS
    down = staticmethod(is_down)
    numbers = staticmethod(traits.numbers)
    traits = staticmethod(traits.traits)

    def pools(self, character: Fighter) -> tuple[Pool, ...]:
        return (
            Pool("hp", "HP", most_hp(character), None, vital=True),
            Pool("fate", "Fate Points", most_fate(character)),
            Pool("mp", "Mana Points", most_mp(character)),
            Pool("fatigue", "Fatigue", None),
        )

    def health(self, character: Fighter) -> Health:
        hp, most = character.pools["hp"], most_hp(character)
        if is_down(character):
            return Health("dying" if is_dying(character) else "unconscious", down=True)
        return Health("unhurt" if hp >= most else "wounded" if 2 * hp > most else "badly wounded")

    def dice_for(self, state: BindState, actor: Fighter, action: str) -> str:
        return "2D6"

    def rows_named(self, sheet: Sheet) -> Iterable[tuple[str, str]]:
        return [(table.key, name) for table in (KNACKS, ABILITIES) for name in getattr(sheet, table.key)]

    def rename(self, character: Fighter, renamed: Renamed) -> None:
        sheet, status = character.sheet, character.status
        character.sheet = sheet.changed(
            knacks={renamed(KNACKS.key, name): subject for name, subject in sheet.knacks.items()},
            abilities={renamed(ABILITIES.key, name): "" for name in sheet.abilities},
        )
        status.used = tuple(renamed(KNACKS.key, name) for name in status.used)
        status.used_this_round = tuple(renamed(KNACKS.key, name) for name in status.used_this_round)
        status.thrown = tuple(renamed("weapons", name) for name in status.thrown)
        status.unloaded = tuple((renamed("missiles", name), left) for name, left in status.unloaded)

    def report(self, state: BindState, character: Fighter) -> dict[str, Any]:
        return {
            **character.pools,
            "ap": character.status.ap,
            "health": self.health(character).word,
            "weapon": character.weapon and character.weapon.name,
            "guarding": character.status.guarding,
            "entangled": list(character.status.entangled),
            "shield": character.shield and character.shield.name,
            "effects": [each.name for each in character.effects],
            "morale": character.status.nerve,
        }

    def pool_changed(self, play: BindPlay, character: Fighter, *, hurt: bool) -> None:
        if is_down(character):
            let_go(play, character)
        if hurt or not is_down(character):
            character.status.tended_at = None

    def stride(self, state: BindState, character: Fighter) -> tuple[float, int] | None:
        if not state.fighting(character):
            return None
        return steps_per_move(character), movement.moves_left(state, character)


SYSTEM = Bind()
