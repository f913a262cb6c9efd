"""Playing a designed roll: its dice, a push, the result that it reaches, and the bar that it changes."""

from collections.abc import Sequence

from rules.engine import effects
from rules.engine.damage import Harm, deal
from rules.engine.dice import Roll as Thrown
from rules.engine.formulas import Sum, read_sum
from rules.engine.lines import Term, Tone, total
from rules.engine.notation.names import Named, name_of
from rules.engine.notation.rerolling import Reroll, fallen
from rules.engine.offers import MODIFIER, Input, Inputs, Offer, one_of
from rules.engine.system import Rule
from rules.engine.tape import Question
from rules.systems.freeform.design import MOST, Band, Field, Roll
from rules.systems.freeform.sheet import FreePlay, FreeSheet, FreeState, FreeStatus, Person, Reader, words_for

NONE = "-"  # a blank would read as a choice not yet made
NO_BAND = Band(label="No result")
PUSH = one_of(
    "push", "When a roll can be pushed", (("no", "Keep the dice"), ("yes", "Reroll the ticked dice"))
)
APPLY = one_of(
    "apply", "When a roll would change a bar", (("all", "Apply it"), ("half", "Half"), ("no", "Leave it"))
)
DIFFICULTY = Input("difficulty", "Difficulty", "number", least=-MOST, most=MOST)


def result_key(roll: Roll, band: Band) -> str:
    return f"{roll.name}.{name_of(band.label)}"


class DesignedRoll:
    def __init__(self, read: Reader, roll: Roll) -> None:
        self.read, self.design, self.roll = read, read.design, roll
        self.picks = {name: self.design.picks[name] for name in roll.reads if name in self.design.picks}
        self.otherwise = next((each for each in roll.bands if not each.at), NO_BAND)
        self.cost, self.words = self.design.named.get(roll.push_costs), words_for(self.design, roll)
        self.says_amounts = any(each.amount for each in roll.bands)

    def rule(self) -> Rule[FreeSheet, FreeStatus]:
        timing = self.roll.timing
        in_turn, ends = timing in ("turn", "ends turn"), timing == "ends turn"
        return Rule(self.offer, self.perform, in_turn, ends, when_down=timing == "down", rolls=True)

    def offer(self, state: FreeState, actor: Person) -> Offer:
        roll, inputs = self.roll, []
        if roll.aimed:
            friendly = roll.changes == "onto target"
            among = state.others(actor) + (actor.id,) * friendly
            inputs.append(Input("target", "Target", "character", among=among, friendly=friendly))
        for place, (name, fields) in enumerate(self.picks.items()):
            choices = [(each.key, each.label) for each in fields] + [(NONE, "None")] * (place > 0)
            inputs.append(one_of(name, fields[0].section, choices))
        inputs += [DIFFICULTY._replace(default=self.design.difficulty)] * ("difficulty" in roll.reads)
        inputs.append(MODIFIER._replace(gm_only=False, least=-99, most=99))
        return Offer(roll.label, tuple(inputs), main=roll.main, help=self.design.spelled(roll.formula))

    def names(self, state: FreeState, actor: Person, inputs: Inputs, modifier: int) -> dict[str, Named]:
        known = self.read(actor)
        for name, fields in self.picks.items():
            picked = (known[each.name] for each in fields if each.key == inputs[name])
            known[name] = next(picked, Named(fields[0].section, 0))
        if target := inputs.get("target"):
            theirs = self.read(state.characters[target]).items()
            known |= {f"target.{name}": each._replace(whose=target) for name, each in theirs}
        difficulty = Named("Difficulty", inputs.get("difficulty", 0))
        return known | {"modifier": Named("Modifier", modifier), "difficulty": difficulty}

    def perform(self, play: FreePlay, actor: Person) -> None:
        roll, inputs = self.roll, play.action.inputs
        target = play.character("target") if roll.aimed else None
        picked = [
            each.label for name, fields in self.picks.items() for each in fields if each.key == inputs[name]
        ]
        rolls = f" rolls {roll.label}" + f" ({', '.join(picked)})" * bool(picked)
        play.say(actor, rolls, *((" on ", target) if target else ()))
        modifiers = [*effects.terms(actor, "all rolls", *self.words), *play.modifiers(actor)]
        known = self.names(play.state, actor, inputs, total(modifiers))
        made = read_sum(play, actor, roll.formula, known)
        if "modifier" not in roll.reads:
            made.terms += [each._replace(value=-each.value) for each in modifiers] if roll.low else modifiers
        elif any(each.label != "Modifier" for each in modifiers):
            play.work(actor, "Modifier", None, modifiers, None)
        limits = self.limits(play, actor, known)
        thrown = made.throw(self.cuts(made, limits))
        if roll.push and thrown.dice:
            thrown = self.pushed(play, actor, made, thrown, limits)
        reached = play.facts["total"] = made.total(thrown)
        band, tone = self.band(limits, reached)
        if roll.bands:
            play.facts["result"] = result_key(roll, band)
            play.verdict(tone, band.label)
        amount = (
            band.amount if self.says_amounts else "@result" * (band is not self.otherwise or not roll.bands)
        )
        if roll.changes and amount:
            self.change(play, actor, amount, known | {"result": Named(roll.label, reached)})
        if self.cost and play.facts.get("pushed"):
            self.shift(play, actor, self.cost, 1 if self.cost.bar == "filled" else -1)

    def limits(self, play: FreePlay, actor: Person, known: dict[str, Named]) -> list[tuple[int, Band]]:
        """The total at which each result is reached, from the best."""
        sums = [(read_sum(play, actor, each.at, known), each) for each in self.roll.bands if each.at]
        for made, band in sums:
            if made.named:
                working = " + ".join(each.label or str(each.value) for each in made.terms)
                words = (
                    f"{band.label} at {total(made.terms)} or {'less' if self.roll.low else 'more'}: {working}"
                )
                play.aside(next((each.about for each in made.terms if each.about), actor), words)
        limits = [(total(made.terms), band) for made, band in sums]
        return sorted(limits, key=lambda each: each[0] if self.roll.low else -each[0])

    def cuts(self, made: Sum, limits: Sequence[tuple[int, Band]]) -> list[int]:
        if "result" in self.roll.reads or (self.roll.changes and not self.says_amounts):
            return []
        return sorted({limit + self.roll.low - total(made.terms) for limit, _ in limits})

    def band(self, limits: Sequence[tuple[int, Band]], reached: int) -> tuple[Band, Tone]:
        for place, (limit, band) in enumerate(limits):
            if reached <= limit if self.roll.low else reached >= limit:
                return band, "great" if place == 0 and len(limits) > 1 else "good"
        return self.otherwise, "bad"

    def pushed(
        self, play: FreePlay, actor: Person, made: Sum, thrown: Thrown, limits: Sequence[tuple[int, Band]]
    ) -> Thrown:
        assert made.dice
        dice = tuple(fallen(made.dice, thrown))
        free = {
            place: each.shown[0]
            for place, each in enumerate(dice)
            if each.shown[0].face not in self.roll.stays
        }
        if not free or not self.affords(actor):
            return thrown
        picks = tuple((dice[place].shown, "pass" not in die.note) for place, die in free.items())
        lies = self.band(limits, made.total(thrown))[0].label if self.roll.bands else made.total(thrown)
        words, stakes = ("Does ", actor, " push the roll?"), f"As it lies: {lies}."
        if self.cost:
            stakes += f" A push {'adds' if self.cost.bar == 'filled' else 'costs'} 1 {self.cost.label}."
        answer = play.ask(Question(PUSH.key, actor, words, PUSH.choices, "no", stakes=stakes, picks=picks))
        ticked = [ticked for _, ticked in picks] if answer.ticked is None else answer.ticked
        chosen = tuple(place for place, wanted in zip(free, ticked, strict=True) if wanted)
        if answer.choice == "no" or not chosen:
            return thrown
        play.facts["pushed"] = True
        again = play.roll(Reroll(made.dice, dice, chosen))
        play.work(actor, f"Pushed, rerolling {len(chosen)}", again, made.terms, made.total(again))
        return again

    def affords(self, actor: Person) -> bool:
        """A bar that is spent cannot pay when it is empty. One that fills just stays full."""
        return not self.cost or self.cost.bar == "filled" or actor.pools[self.cost.key] > 0

    def change(self, play: FreePlay, actor: Person, formula: str, known: dict[str, Named]) -> None:
        way, whom = self.roll.changes.split()
        who, bar = actor if whom == "self" else play.character("target"), self.design.named[self.roll.bar]
        wounds = way == "off" and bar.bar == "health"
        made = read_sum(play, actor, formula, known)
        made.terms += effects.terms(actor, "damage dealt") * (wounds and who is not actor)
        plain = made.dice is None and [each.label for each in made.terms] == [self.roll.label]
        thrown = Thrown(0) if plain else made.throw(label="Damage" if wounds else bar.label)
        amount = max(0, min(MOST, made.total(thrown)))
        if amount and play.state.options["bars"] == "offered":
            verb = "Take the result off " if way == "off" else "Add the result to "
            choice = play.choose(APPLY, actor, verb, who, f"’s {bar.label}?", stakes=f"It comes to {amount}.")
            if choice == "no":
                return play.say("Nothing changes")
            amount //= 2 if choice == "half" else 1
        if wounds:
            harm = Harm(terms=[Term(self.roll.label, amount)], armour=who is not actor, pool=bar.key)
            deal(play, who, harm)
        else:
            self.shift(play, who, bar, -amount if way == "off" else amount)
        return None

    def shift(self, play: FreePlay, who: Person, bar: Field, by: int) -> None:
        pool = next(each for each in self.read.pools(who) if each.key == bar.key)
        standing, way = not self.read.down(who), "gains" if by > 0 else "loses"
        play.say(who, f" {way} {abs(by)} {bar.label}" if by else f"’s {bar.label} is unchanged")
        play.change(who, bar.key, bar.label, pool.clamp(who.pools[bar.key] + by))
        play.system.pool_changed(play, who, hurt=False)
        if standing and self.read.down(who):
            play.say(who, " is down")
