"""AME, a one-page game of step dice."""

from typing import Any

from rules.engine.lamps import LIGHTS
from rules.engine.money import Coin
from rules.engine.offers import one_of
from rules.engine.sheets import budget_option
from rules.engine.state import Pool
from rules.engine.system import Rule, System, TableRule, always, in_a_fight
from rules.systems.ame import attacks, belongings, complications, criticals, harm, rewards, rolls, traits
from rules.systems.ame.builder import USUAL_BUDGET, AmeBuilder
from rules.systems.ame.creatures import CREATURES
from rules.systems.ame.gear import ARMOUR, WEAPONS, Weapon
from rules.systems.ame.sheet import (
    ATTRIBUTES,
    MOST_STEPS,
    AmePlay,
    AmeSheet,
    AmeState,
    AmeStatus,
    Person,
    attribute_die,
    critical,
    incapacitated,
)
from rules.systems.ame.tactics import AmeTactics
from rules.systems.ame.turns import PASS, Spotlight, pass_turn, spotlight_rule
from rules.systems.ame.vocabulary import CONDITIONS, VOCABULARY
from rules.systems.ame.written_checks import WRITTEN_CHECKS

OPTIONS = (
    one_of(
        "harm",
        "Harm and the die",
        (("shrinks_die", "Harm shrinks the die"), ("keeps_die", "The die keeps its size")),
        help="Whether a harmed Attribute rolls the smallest die that covers its points, or its full die.",
    ),
    one_of(
        "nudge",
        "Size of a Nudge",
        (("one", "Adds 1 to a die"), ("band", "Lifts a die to 2, 5 or 10")),
        help="Whether a Nudge adds 1 to a face, or lifts it all the way to its next reading.",
    ),
    budget_option(
        "Die steps for a new character",
        USUAL_BUDGET,
        most=MOST_STEPS,
        help="Each size above d4 costs a step, so 5 buys d8, d6 and a d8 Career.",
    ),
)
STANDING = (
    one_of(
        "nudge",
        "When a Nudge would help",
        (("no", "Keep it"), ("attribute", "Raise the Attribute’s die"), ("career", "Raise the Career’s die")),
    ),
    one_of("extra", "An extra Success buys", tuple(attacks.EXTRAS.items())),
)
DEEDS = {
    "attack": Rule(attacks.offer_attack, attacks.attack, rolls=True),
    "check": Rule(always(rolls.CHECK), rolls.check, rolls=True),
    "use_item": belongings.USE.rule(),
    "draw": belongings.DRAW.rule(),
    "wear": belongings.WEAR.rule(),
    "get_up": Rule(attacks.offer_get_up, attacks.get_up),
}
REFEREE = {
    **criticals.WAYS_OUT,
    "harm": (always(harm.HARM), harm.deal_harm),
    "complication": (always(complications.COMPLICATION), complications.complication),
    "treat": (harm.offer_treat, harm.treat),
    "give_nudge": (rewards.offer_give_nudge, rewards.give_nudge),
    "award": (rewards.offer_award, rewards.award),
}


class Ame(System[AmeSheet, AmeStatus]):
    key = "ame"
    name = "AME"
    accent = "rose"
    mood = "harbour"
    tagline = "Two Attributes, one Career and step dice, for any genre."
    sheet = AmeSheet
    status = AmeStatus
    tables = (WEAPONS, ARMOUR, LIGHTS, CONDITIONS, CREATURES)
    options = OPTIONS
    table_rules = {
        "new_session": TableRule(rewards.offer_new_session, rewards.new_session),
        "rest_party": TableRule(harm.offer_rest_party, harm.rest_party, takes_time=True),
        "award_party": rewards.AWARD_PARTY,
    }
    vocabulary = VOCABULARY
    acts = {"mind harm": harm.to_the_mind}
    protection = staticmethod(harm.protection)
    wound = staticmethod(harm.wound)
    standing = STANDING
    results = rolls.RESULTS
    turns = Spotlight()
    builder = AmeBuilder()
    tactics = AmeTactics()
    unit = "metres"
    square = 2
    coins = (Coin("coins"),)
    written_checks = WRITTEN_CHECKS
    health = staticmethod(traits.health)
    down = staticmethod(incapacitated)
    numbers = staticmethod(traits.numbers)
    traits = staticmethod(traits.traits)
    pool_names = {key: (f"{key}_points", f"{label} points") for key, label in ATTRIBUTES.items()}

    def __init__(self) -> None:
        self.rules = {
            **{key: rule.then(criticals.use_up_final_action) for key, rule in DEEDS.items()},
            "rest": Rule(harm.offer_rest, harm.rest, takes_turn=False, takes_time=True, when_down=True),
            "pass": Rule(in_a_fight(always(PASS)), pass_turn).then(criticals.use_up_final_action),
            "give_turn": spotlight_rule(self),
            **{key: Rule(*pair, takes_turn=False, gm_only=True) for key, pair in REFEREE.items()},
        }

    def pools(self, character: Person) -> tuple[Pool, ...]:
        sheet = character.sheet
        # A pool starts at its maximum, or empty if it has none, as an NPC's Nudges must.
        nudges = Pool("nudges", "Nudges", rewards.NUDGES_A_SESSION if character.player else None)
        return (*(Pool(key, label, sheet.full(key), vital=True) for key, label in ATTRIBUTES.items()), nudges)

    def why_down(self, character: Person) -> str:
        return criticals.INCAPACITATED

    def dice_for(self, state: AmeState, actor: Person, action: str) -> str:
        dice = (f"{label}’s d{attribute_die(state, actor, key)}" for key, label in ATTRIBUTES.items())
        return f"{' or '.join(dice)}, then the Career’s d{actor.sheet.career_die}"

    def pool_changed(self, play: AmePlay, character: Person, *, hurt: bool) -> None:
        criticals.settle(play, character)
        if hurt:
            criticals.relapse(play, character)

    def report(self, state: AmeState, character: Person) -> dict[str, Any]:
        return {
            **character.pools,
            **{f"{key}_die": attribute_die(state, character, key) for key in ATTRIBUTES},
            "critical": critical(character),
            "health": self.health(character).word,
            "acted": character.status.acted,
            "weapon": character.armed_with(Weapon).name,
            "conditions": [each.name for each in character.effects],
        }


SYSTEM = Ame()
