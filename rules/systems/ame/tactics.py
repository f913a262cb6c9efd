"""How the simulator plays AME."""

from collections.abc import Sequence
from random import Random

from rules.engine.offers import Action
from rules.engine.system import Tactics
from rules.engine.tape import Answer, Question
from rules.systems.ame import attacks
from rules.systems.ame.sheet import AmeSheet, AmeState, AmeStatus, Person

PLAIN_ATTACK = {each.key: each.default for each in attacks.INPUTS}


class AmeTactics(Tactics[AmeSheet, AmeStatus]):
    summary = (
        "Everyone acts once a round, and attacks the most wounded foe with Body and Career.",
        "A Nudge is spent at the first chance, and every extra Success buys +1 Harm.",
        "Left out: the map, cover, Complications, Harm to Mind, and the ways out of a Critical.",
    )

    def choose(self, state: AmeState, actor: Person, foes: Sequence[Person], rng: Random) -> Action:
        wounds = [foe.sheet.body_die - foe.pools["body"] for foe in foes]
        target = foes[wounds.index(worst)] if (worst := max(wounds)) else rng.choice(foes)
        return Action("attack", actor.id, {**PLAIN_ATTACK, "target": target.id}, by_gm=True)

    def answer(self, question: Question) -> Answer:
        # The Nudge's choices come best first.
        return Answer(question.choices[0][0] if question.key == "nudge" else question.default)
