"""Any other roll: a check, a resisted check, a team roll, and first aid."""

from rules.engine.lines import Term, followed_by, total
from rules.engine.offers import MODIFIER, Input, Offer, as_choices
from rules.engine.refusal import Refusal
from rules.engine.visibility import in_the_open
from rules.systems.bind.action_points import start
from rules.systems.bind.armour import banded
from rules.systems.bind.changes import cause, changes
from rules.systems.bind.fighter import BindPlay, BindState, Fighter, is_down, is_dying
from rules.systems.bind.melee import target_input
from rules.systems.bind.rolls import (
    BASE,
    TN,
    Side,
    announce,
    bonuses,
    own_bonuses,
    resist,
    result_of,
    roll_against,
    state_tn,
)
from rules.systems.bind.sheet import ATTRIBUTES, MARTIAL_SKILLS, SKILLS

ATTRIBUTE = Input(
    "attribute", "Attribute", "choice", "wits", tuple((key, key.capitalize()) for key in ATTRIBUTES)
)
SKILL = Input("skill", "Skill", "text", "", as_choices(sorted(SKILLS)), optional=True)
EQUIPMENT = Input("equipment", "Equipment bonus", "number", 0, least=-5, most=5, folded=True, personal=True)
UNHURRIED = Input("unhurried", "Time to spare", "flag", False, folded=True, help="One die is set to 6.")
THEIRS = (
    ATTRIBUTE._replace(key="target_attribute", label="Their Attribute"),
    SKILL._replace(key="target_skill", label="Their Skill"),
)
ATHLETICS = {"speed": "running", "strength": "climbing", "dexterity": "balance"}
TRIVIAL = 2


def offer_check(state: BindState, actor: Fighter) -> Offer:
    return Offer(
        "Check",
        (ATTRIBUTE, SKILL, TN, EQUIPMENT, UNHURRIED, MODIFIER),
        main=not state.fighting(actor),
        help="2D6 + Attribute + Skill against a Tie Number.",
    )


def check(play: BindPlay, actor: Fighter) -> None:
    inputs = play.action.inputs
    play.say(actor, f" rolls {_pairing(inputs['attribute'], inputs['skill'])}")
    terms = _own_bonuses(play, actor)
    start(play, actor)
    margin = roll_against(play, actor, terms, inputs["tn"], unhurried=_unhurried(play, actor))
    state_tn(play, inputs["tn"])
    announce(play, margin, result_of(margin).capitalize())


def offer_contest(state: BindState, actor: Fighter) -> Offer:
    return Offer(
        "Resisted check",
        (target_input(state, actor), ATTRIBUTE, SKILL, *THEIRS, EQUIPMENT, MODIFIER),
        help="One roll, against 7 + the other side’s bonuses.",
    )


def contest(play: BindPlay, actor: Fighter) -> None:
    inputs, target = play.action.inputs, play.character("target")
    theirs = inputs["target_attribute"], inputs["target_skill"]
    ours = _pairing(inputs["attribute"], inputs["skill"])
    play.say(actor, f" pits {ours} against ", target, f"’s {_pairing(*theirs)}")
    sides = (
        Side(actor, _own_bonuses(play, actor)),
        Side(target, bonuses(play, target, *theirs, kinds=_kinds(*theirs))),
    )
    start(play, actor)
    if margin := resist(play, *sides):
        announce(play, margin, actor if margin > 0 else target, " wins", resisted_by=target)
    else:
        announce(play, 0, "A tie")


def offer_team_roll(state: BindState, actor: Fighter) -> Offer | None:
    def apart(each: Fighter) -> bool:
        # An NPC's share would show in a player's odds.
        unlike = (each.side, each.player) != (actor.side, actor.player)
        return unlike or is_down(each) or state.fighting(each) or bool(cause(each, "helpless"))

    if state.fighting(actor):
        return None
    helpers = tuple(each.id for each in state.named(state.others(actor)) if not apart(each))
    if not in_the_open(state.named(helpers)):
        return None
    inputs = (
        Input("helpers", "With", "characters", among=helpers),
        ATTRIBUTE,
        SKILL,
        TN,
        EQUIPMENT,
        UNHURRIED,
    )
    return Offer(
        "Team roll", (*inputs, MODIFIER), help="The best bonus, half the next, a quarter, and so on."
    )


def team_roll(play: BindPlay, actor: Fighter) -> None:
    inputs, team = play.action.inputs, [actor, *play.characters("helpers")]
    pair = inputs["attribute"], inputs["skill"]
    play.say(actor, f" leads a team roll of {_pairing(*pair)}")
    shares = []
    for each in team:
        own = own_bonuses(play.state, each, *pair, kinds=_kinds(*pair), now=_now(play))
        play.aside(each, each, f": {followed_by('', own) or 'no bonus'}")
        shares.append(Term(each.name, total(own), each))
    support = [term for each in team for term in changes(each, "team rolls")]
    terms = [*banded(shares), *support, *_equipment(play), *play.modifiers(actor)]
    margin = roll_against(play, actor, terms, inputs["tn"], unhurried=_unhurried(play, actor))
    state_tn(play, inputs["tn"])
    announce(play, margin, result_of(margin).capitalize())


def _needs_no_aid(fighter: Fighter) -> bool:
    return not is_dying(fighter)


def offer_first_aid(state: BindState, actor: Fighter) -> Offer | None:
    dying = state.others(actor, unless=_needs_no_aid)
    if not in_the_open(state.named(dying)):
        return None
    return Offer(
        "First aid",
        (Input("target", "Patient", "character", among=dying), EQUIPMENT, UNHURRIED, MODIFIER),
        main=not state.fighting(actor),
        help="Wits + Medicine against 7 + the HP below zero.",
    )


def first_aid(play: BindPlay, actor: Fighter) -> None:
    patient = play.character("target")
    play.say(actor, " tends ", patient)
    terms = bonuses(play, actor, "wits", "Medicine", *_equipment(play), kinds=("checks",))
    terms += changes(patient, "being saved")
    difficulty = (BASE, Term("HP below zero", -patient.pools["hp"]))
    start(play, actor)
    margin = roll_against(play, actor, terms, total(difficulty), unhurried=_unhurried(play, actor))
    state_tn(play, total(difficulty), difficulty, patient)
    announce(play, margin, patient, " will live" if margin > 0 else " is still dying")
    if margin > 0:
        patient.status.tended_at = patient.pools["hp"]


def _unhurried(play: BindPlay, actor: Fighter) -> bool:
    action = play.action
    if action.inputs["unhurried"] and play.state.fighting(actor) and not (action.by_gm or action.asked):
        raise Refusal("There is no time to spare in a fight.")
    return bool(action.inputs["unhurried"])


def _equipment(play: BindPlay) -> list[Term]:
    return [Term("Equipment", bonus)] if (bonus := play.action.inputs["equipment"]) else []


def _own_bonuses(play: BindPlay, actor: Fighter) -> list[Term]:
    pair = play.action.inputs["attribute"], play.action.inputs["skill"]
    return bonuses(play, actor, *pair, *_equipment(play), kinds=_kinds(*pair), now=_now(play))


def _kinds(attribute: str, skill: str) -> tuple[str, ...]:
    if skill.capitalize() in MARTIAL_SKILLS:
        return ()
    athletic = skill.capitalize() == "Athletics" and attribute in ATHLETICS
    return ("checks", ATHLETICS[attribute]) if athletic else ("checks",)


def _now(play: BindPlay) -> tuple[str, ...]:
    return ("trivial",) if play.action.inputs.get("tn", TRIVIAL + 1) <= TRIVIAL else ()


def _pairing(attribute: str, skill: str) -> str:
    return f"{attribute.capitalize()} + {skill}" if skill else attribute.capitalize()
