"""Melee, missiles and stances."""

from rules.engine import effects
from rules.engine.dice import OPEN, Contest
from rules.engine.effects import targets
from rules.engine.effects.clauses import read
from rules.engine.effects.in_force import by_word
from rules.engine.lines import Term, counted, total
from rules.engine.offers import Input, Offer, one_of
from rules.engine.refusal import Refusal
from rules.systems.amar import mishaps
from rules.systems.amar.attributes import attribute, is_dead, magick_defence
from rules.systems.amar.damage import DAMAGE_MODIFIER, hit
from rules.systems.amar.gear import Missile, Weapon
from rules.systems.amar.rolling import circumstances, reaches, roll_inputs, settle, show, show_rating, throw
from rules.systems.amar.sheet import AmarPlay, AmarState, Person
from rules.systems.amar.turns import cannot_strike, reloading, set_reloading, strike
from rules.systems.amar.values import (
    STANCES,
    UNDEFENDED,
    defence,
    defenceless,
    melee_weapon,
    offence,
    too_heavy,
)

EXCHANGE = Contest(OPEN)
ENTHRALLED = {"charmed", "commanded", "possessed"}
WARDED_OFF = ("undead", "demon")
TARGET = Input("target", "Target", "character")
UNAWARE = Input(
    "undefended",
    "Undefended",
    "flag",
    False,
    folded=True,
    gm_only=True,
    help="The target is bound or unaware, and has Defensive Value −5.",
)
DISTANCE = Input("distance", "Distance (m)", "number", least=0, most=9999, optional=True, measured=True)
SHOT_DISTANCE = DISTANCE._replace(help="Blank is measured on the map, or else is within half range.")
STANCE_CHOICES = tuple(
    (key, f"{key.title()}: {off:+} Offensive, {dfn:+} Defensive".replace("-", "−") if off else key.title())
    for key, (off, dfn) in STANCES.items()
)


def distance_to_target(play: AmarPlay) -> float:
    return targets.distance(play, play.action.inputs["distance"]) or 0


def masters(who: Person) -> set[str]:
    """Those whom they will not attack."""
    return {
        each.source for each in who.effects if ENTHRALLED & {clause.word for clause in read(each.clauses)}
    }


def _attack_offer(
    state: AmarState, actor: Person, label: str, extra: Input, barred: str, *, main: bool
) -> Offer:
    among = state.others(actor, unless=is_dead)
    if spared := masters(actor):
        among = tuple(key for key in among if key not in spared)
    return Offer(
        label,
        (TARGET._replace(among=among), extra, DAMAGE_MODIFIER, *roll_inputs(state, actor)),
        barred=cannot_strike(state, actor) or barred,
        main=main,
    )


def offer_attack(state: AmarState, actor: Person) -> Offer:
    held = actor.weapon
    barred = too_heavy(actor, held) if isinstance(held, Weapon) else ""
    name = held.name if isinstance(held, Weapon) else melee_weapon(actor).name
    return _attack_offer(state, actor, f"Attack: {name}", UNAWARE, barred, main=not isinstance(held, Missile))


def attack(play: AmarPlay, actor: Person) -> None:
    target, weapon = play.character("target"), melee_weapon(actor)
    play.say(actor, " attacks ", target, f" ({weapon.name})")
    strike(play, actor)
    if _warded_off(play, actor, target):
        return
    attacking = offence(actor, weapon, target, 0, play.action) + circumstances(play, actor, target)
    margin = exchange(play, actor, attacking, target, undefended=play.action.inputs["undefended"])
    settle(play, margin > 0, "Hit", "Defended: a tie is the defender’s" if margin == 0 else "Defended")
    if margin > 0:
        hit(play, actor, weapon, target)


def exchange(
    play: AmarPlay, actor: Person, attacking: list[Term], target: Person, *, undefended: bool = False
) -> int:
    """Roll an attack and its defence. It lands if the margin is above 0."""
    if undefended or defenceless(target):
        defending = [UNDEFENDED, *play.modifiers(target)]
    else:
        defending = defence(target, melee_weapon(target), actor, play.action)
        defending += circumstances(play, target, actor)
    lead = total(attacking) - total(defending)
    roll = throw(play, "the attack and then the defence", (1 - lead,), EXCHANGE)
    if roll.sides:
        show(play, actor, "Attack", roll.sides[0], attacking)
        show(play, target, "Defence", roll.sides[1], defending)
        for who, own in zip((actor, target), roll.sides, strict=True):
            mishaps.on_a_fumble(play, who, own, "fumble", who.sheet.skill(melee_weapon(who).name))
    else:  # the odds draw only the difference, and still name what counts
        play.work(actor, "Attack", None, attacking, None)
        play.work(target, "Defence", None, defending, None)
    return roll.value + lead


def _warded_off(play: AmarPlay, actor: Person, target: Person) -> bool:
    if "ward" not in by_word(target):
        return False
    ward = effects.terms(target, "ward", given=[kind for kind in WARDED_OFF if effects.cause(actor, kind)])
    if not ward:
        return False
    rating = magick_defence(target) + ward
    passes = reaches(play, actor, "Against the ward", magick_defence(actor), total(rating) + 1)
    show_rating(play, "To exceed", total(rating), rating)
    if not passes:
        settle(play, False, lost="The ward holds")
    return not passes


def offer_shoot(state: AmarState, actor: Person) -> Offer | None:
    weapon = actor.weapon
    if not isinstance(weapon, Missile):
        return None
    wait = reloading(actor)
    barred = (
        f"{weapon.name} is ready again in {counted(wait, 'round')}." if wait else too_heavy(actor, weapon)
    )
    return _attack_offer(state, actor, f"Shoot: {weapon.name}", SHOT_DISTANCE, barred, main=True)


def range_band(weapon: Missile, distance: float) -> tuple[int, str]:
    """The number that a shot must exceed, and the band's name."""
    if distance > weapon.maximum:
        raise Refusal(f"{weapon.name} carries {weapon.maximum} m at most.")
    if distance <= weapon.range / 2:
        return 5, "half range"
    if distance <= weapon.range:
        return 10, "range"
    return (15, "double range") if distance <= 2 * weapon.range else (20, "maximum range")


def shoot(play: AmarPlay, actor: Person) -> None:
    target, weapon = play.character("target"), actor.weapon
    assert isinstance(weapon, Missile)
    distance = distance_to_target(play)
    rating, band = range_band(weapon, distance)
    play.say(
        actor,
        " shoots at ",
        target,
        f" ({weapon.name})",
        play.how_far(play.action.inputs["distance"], "metres"),
    )
    strike(play, actor)
    drop_stance(play, actor)
    if weapon.rounds > 1 and play.state.fighting(actor):
        set_reloading(actor, weapon.rounds)
    if _warded_off(play, actor, target):
        return
    size = Term("target’s Size", attribute(target, "size"), target)
    terms = [
        *offence(actor, weapon, target, distance, play.action),
        size,
        *circumstances(play, actor, target),
    ]
    success = reaches(play, actor, "Shot", terms, rating + 1)
    if "fumble" in play.facts:
        mishaps.suggest(play, actor, "fumble", actor.sheet.skill(weapon.name))
    show_rating(play, f"To exceed, within {band}", rating)
    settle(play, success, "Hit", "Miss")
    if success:
        hit(play, actor, weapon, target)


def offer_stance(state: AmarState, actor: Person) -> Offer:
    status = actor.status
    others = tuple(choice for choice in STANCE_CHOICES if choice[0] != status.stance)
    late = "A stance is changed once a round, before you act." if status.shifted or status.acted else ""
    return Offer(
        "Stance",
        (one_of("stance", "Stance", others),),
        barred="Nobody takes a stance while berserk." if effects.cause(actor, "berserk") else late,
        main=True,
        help="It takes no turn, and lasts until you change it, shoot or cast.",
    )


def take_stance(play: AmarPlay, actor: Person) -> None:
    stance = actor.status.stance = play.action.inputs["stance"]
    actor.status.shifted = True
    play.say(actor, f" takes the {stance} stance")


def drop_stance(play: AmarPlay, actor: Person) -> None:
    """Otherwise archers and casters would have the defensive stance for nothing."""
    if actor.status.stance != "normal":
        play.say(actor, f" drops the {actor.status.stance} stance")
        actor.status.stance = "normal"
