"""The sheet as it is read. Other players may see it, so it holds no Power left and no secret Ability in force."""

from collections.abc import Sequence

from rules.engine.lines import Term, total, working
from rules.engine.sheet_names import Sections, or_else
from rules.engine.sheets import Trait
from rules.systems.game.abilities import row_for
from rules.systems.game.gear import Armour, Weapon
from rules.systems.game.rolls import number_needed
from rules.systems.game.sheet import ATTRIBUTES, KINDS, Fighter, GameSheet, GameState, Skill
from rules.systems.game.skills import COMMON, bare, best_combat_level, combat_level, skill_level, trained


def traits(state: GameState, character: Fighter) -> dict[str, list[Trait]]:
    sheet = character.sheet
    return {
        "Attributes": [
            Trait(label, str(sheet.score(key)), _to_roll([bare(sheet, key)]), "check", {"attribute": key})
            for key, label in ATTRIBUTES.items()
        ],
        "Calculated": [
            Trait(
                "Body",
                str(sheet.body),
                f"5 + 2 × {sheet.strength} Strength" + ", at least 1" * (5 + 2 * sheet.strength < 1),
            ),
            Trait(
                "Stun",
                str(sheet.stun),
                f"{sheet.body} Body + {sheet.strength} Strength + {sheet.will} Will"
                + ", at least 1" * (sheet.body + sheet.strength + sheet.will < 1),
            ),
            Trait("Power", str(sheet.power), f"10 + 2 × {working([bare(sheet, sheet.power_attribute)])}"),
        ],
        "Skills": [
            Trait(name, str(sheet.level(skill)), _describe(sheet, name, skill), "check", {"skill": name})
            for name, skill in sheet.skills.items()
        ],
        "Abilities": [_ability(state, character, name) for name in sheet.abilities],
        "Combat": _combat(state, character),
        "Points": _points(sheet, state.options["budget"]) if character.player else [],
    }


def numbers(state: GameState, character: Fighter) -> Sections:
    """Skills are levels, so one that is not owned is below its Attribute by as much as in a check."""
    shown, sheet, weapon = traits(state, character), character.sheet, character.armed_with(Weapon)
    abilities = {name.casefold() for name in sheet.abilities}
    unowned = (name for name in COMMON if name.casefold() not in abilities)
    levels = {
        "Attack level": total(combat_level(sheet, weapon.skill)),
        "Dodge level": total(best_combat_level(sheet)),
    }
    return {
        "Attributes": shown["Attributes"],
        "Skills": or_else(
            shown["Skills"], {name: total(skill_level(sheet, name, None, None)) for name in unowned}
        ),
        "Abilities": shown["Abilities"],
        "Combat": [
            *or_else(shown["Combat"], levels | {"Protection": 0}),
            Trait("Damage", str(weapon.damage)),
        ],
    }


def _to_roll(level: Sequence[Term]) -> str:
    return f"{number_needed(level)} or less"


def _describe(sheet: GameSheet, name: str, skill: Skill) -> str:
    basis = ATTRIBUTES[skill.attribute] + (f" + {skill.plus}" if skill.plus else "")
    return f"{KINDS[skill.kind]}, {basis}: {_to_roll(trained(sheet, name, skill))}"


def _ability(state: GameState, user: Fighter, name: str) -> Trait:
    sheet = user.sheet
    ability, row = sheet.abilities[name], row_for(state, user, name)
    roll = "Needs no roll" if ability.surcharge else _describe(sheet, name, ability)
    note = f"Power Rating {ability.rating}. {roll}. {row.description if row else ''}".strip()
    return Trait(name, str(sheet.level(ability)), note, "ability", {"ability": name})


def _combat(state: GameState, character: Fighter) -> list[Trait]:
    weapon, armour = character.armed_with(Weapon), character.armour
    attack, dodge = combat_level(character.sheet, weapon.skill), best_combat_level(character.sheet)
    found = [
        Trait("Attack", _to_roll(attack), f"10 + {working(attack)}, less the target’s Dexterity", "attack"),
        Trait("Damage", f"{weapon.damage} {weapon.track.title()}", weapon.name),
        Trait("Dodge", _to_roll(dodge), f"10 + {working(dodge)}"),
    ]
    if isinstance(armour, Armour):
        found.append(Trait("Protection", str(armour.protection), armour.name))
    return found


def _points(sheet: GameSheet, budget: int) -> list[Trait]:
    left = budget + sheet.experience - sheet.points_spent
    return [
        Trait("Spent", str(sheet.points_spent)),
        Trait(
            "Left",
            str(left),
            f"{budget} to start + {sheet.experience} experience − {sheet.points_spent} spent",
        ),
    ]
