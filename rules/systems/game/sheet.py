"""A GAME character: three Attributes, the skills and Abilities that rest on them, and what they cost."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from rules.engine.play import Play
from rules.engine.state import Character, Sheet, State, Status
from rules.systems.game.gear import Attribute, Kind

ATTRIBUTES: dict[Attribute, str] = {"strength": "Strength", "will": "Will", "dexterity": "Dexterity"}
KINDS: dict[Kind, str] = {"combat": "Combat", "non_combat": "Non-Combat", "color": "Color"}
BASE_COST: dict[Kind, int] = {"combat": 5, "non_combat": 3, "color": 1}
ATTRIBUTE_COST = 5
LOWEST, HIGHEST = -5, 99
MOST_EXPERIENCE = 9999

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]


class Skill(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    kind: Kind = "non_combat"
    attribute: Attribute = "dexterity"
    plus: int = Field(0, ge=0, le=HIGHEST)

    @property
    def cost(self) -> int:
        return BASE_COST[self.kind] * (1 + self.plus)


class Ability(Skill):
    attribute: Attribute = "will"
    rating: int = Field(0, ge=0, le=HIGHEST)
    price: int = Field(0, ge=0, le=HIGHEST)
    surcharge: int = Field(0, ge=0, le=HIGHEST)  # paid to need no roll

    @property
    def cost(self) -> int:
        return super().cost + self.price * self.rating + self.surcharge


class GameSheet(Sheet):
    strength: int = Field(0, ge=LOWEST, le=HIGHEST)
    will: int = Field(0, ge=LOWEST, le=HIGHEST)
    dexterity: int = Field(0, ge=LOWEST, le=HIGHEST)
    power_from: Literal["higher", "will", "strength"] = "higher"
    skills: dict[Name, Skill] = Field({}, max_length=100)
    abilities: dict[Name, Ability] = Field({}, max_length=50)
    experience: int = Field(0, ge=0, le=MOST_EXPERIENCE)

    def score(self, attribute: Attribute) -> int:
        value: int = getattr(self, attribute)
        return value

    def level(self, skill: Skill) -> int:
        return self.score(skill.attribute) + skill.plus

    def owned(self, name: str) -> str | None:
        """The sheet's spelling of a skill, in whatever case it was typed."""
        return name if name in self.skills else self._spellings.get(name.casefold())

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {name.casefold(): name for name in self.skills}

    @cached_property
    def best_combat_skill(self) -> str | None:
        levels = {name: self.level(skill) for name, skill in self.skills.items() if skill.kind == "combat"}
        return max(levels, key=levels.__getitem__, default=None)

    @property
    def body(self) -> int:
        return max(1, 5 + 2 * self.strength)

    @property
    def stun(self) -> int:
        return max(1, self.body + self.strength + self.will)

    @property
    def power_attribute(self) -> Attribute:
        if self.power_from == "higher":
            return "strength" if self.strength > self.will else "will"
        return self.power_from

    @property
    def power(self) -> int:
        return 10 + 2 * self.score(self.power_attribute)

    @property
    def points_spent(self) -> int:
        learned = sum(each.cost for each in (*self.skills.values(), *self.abilities.values()))
        return ATTRIBUTE_COST * (self.strength + self.will + self.dexterity) + learned


@dataclass
class GameStatus(Status):
    turn: Literal["waiting", "holding", "stepping_in", "done"] = "waiting"
    tie_break: int = 0
    combat_uses: int = 0  # made this round
    extra_uses: int = 0  # granted this round by an Ability
    dodged: bool = False
    active: tuple[tuple[str, bool], ...] = ()  # each Ability in force, and whether it is secret
    body_due: int = 0  # damage that lands when the round ends
    stun_due: int = 0


Fighter = Character[GameSheet, GameStatus]
GameState = State[GameSheet, GameStatus]
GamePlay = Play[GameSheet, GameStatus]


def down(character: Fighter) -> bool:
    return character.pools["body"] <= 0 or character.pools["stun"] <= 0
