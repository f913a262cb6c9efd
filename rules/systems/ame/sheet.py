"""Two Attributes and a Career, and what Harm does to them."""

from dataclasses import dataclass
from typing import Literal, get_args

from pydantic import Field

from rules.engine.play import Play
from rules.engine.state import Character, Sheet, State, Status

StepDie = Literal[4, 6, 8, 10, 12]
STEP_DICE: tuple[StepDie, ...] = get_args(StepDie)
ATTRIBUTES = {"body": "Body", "mind": "Mind"}
LONGEST_CAREER = 60
MOST_STEPS = 3 * (len(STEP_DICE) - 1)  # three d12s


class AmeSheet(Sheet):
    body_die: StepDie = 8
    mind_die: StepDie = 6
    career_die: StepDie = 8
    career: str = Field(default="", max_length=LONGEST_CAREER)
    awarded: int = Field(default=0, ge=0, le=MOST_STEPS)  # die steps earned in play

    def full(self, attribute: str) -> int:
        """The sides of an unharmed Attribute's die, which are also its points."""
        return self.body_die if attribute == "body" else self.mind_die


@dataclass
class AmeStatus(Status):
    acted: bool = False
    # The rest describe the present Critical.
    announced: bool = False
    helped: Literal["", "stabilised", "rescued"] = ""
    final_action: Literal["", "allowed", "taken"] = ""


Person = Character[AmeSheet, AmeStatus]
AmeState = State[AmeSheet, AmeStatus]
AmePlay = Play[AmeSheet, AmeStatus]


def critical(person: Person) -> bool:
    return person.pools["body"] <= 0 or person.pools["mind"] <= 0


def desperate(person: Person) -> bool:
    return person.status.final_action == "allowed" and critical(person)


def incapacitated(person: Person) -> bool:
    return critical(person) and person.status.final_action != "allowed"


def lost(person: Person, attribute: str) -> int:
    return person.sheet.full(attribute) - person.pools[attribute]


def attribute_die(state: AmeState, person: Person, attribute: str) -> int:
    """The sides of the die that an Attribute rolls now."""
    full = person.sheet.full(attribute)
    if state.options["harm"] == "keeps_die":
        return full
    points = person.pools[attribute]
    return max(STEP_DICE[0], min(full, points + points % 2))


def stepped(sides: int, steps: int) -> int:
    return max(STEP_DICE[0], min(STEP_DICE[-1], sides + 2 * steps))
