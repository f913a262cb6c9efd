import re
from random import Random

import pytest

from encounters.roll_requests.models import RollRequest
from rules.engine.refusal import Refusal
from rules.systems import system_for
from tests.support.factories import SceneFactory, TokenFactory
from tests.support.games import WITH_WRITTEN_CHECKS
from tests.support.table import Table, text_of


def bind(attribute, skill, tn):
    return {"attribute": attribute, "skill": skill, "tn": tn}


CHECKS = {
    "bind": {
        "The lock is «Dexterity + Larceny, TN 9».": bind("dexterity", "Larceny", 9),
        "«Wits + Vigilance (TN 7)» spots it": bind("wits", "Vigilance", 7),
        "They «roll Speed + Athletics at TN 10» or fall": bind("speed", "Athletics", 10),
        "«Strength check, TN 8»": bind("strength", "", 8),
        "Lift it («Strength, TN 12»)": bind("strength", "", 12),
        "«dexterity+stealth vs. tn8»": bind("dexterity", "Stealth", 8),
        "«Dexterity + Projectiles against TN\N{NO-BREAK SPACE}5» to hit": bind("dexterity", "Projectiles", 5),
        "an «Intelligence + Xenomology roll (TN 11)»": bind("intelligence", "Xenomology", 11),
        "a «TN 9 Wits + Crafts roll»": bind("wits", "Crafts", 9),
        "«Roll Wits + Larceny to look at the lock, TN 9» - it is old": bind("wits", "Larceny", 9),
        "«Charisma + Deceit, Tie Number 6» - she is drunk": bind("charisma", "Deceit", 6),
        "a failed «Dex + Stealth roll, TN 8»": bind("dexterity", "Stealth", 8),
        "«INT+Academics (TN 11)»": bind("intelligence", "Academics", 11),
        "They «roll Wits + Empathy».": bind("wits", "Empathy", 7),
        "Make a «Strength check» first.": bind("strength", "", 7),
    },
    "amar": {
        "The wall is «Climbing, DR 8».": {"skill": "Climbing", "dr": 8},
        "«Climb (DR 8)»": {"skill": "Climbing", "dr": 8},
        "an «Awareness roll against a Difficulty Rating of 6»": {"attribute": "awareness", "dr": 6},
        "«roll magical aptitude vs DR 9»": {"attribute": "magical_aptitude", "dr": 9},
        "a «DR 10 Strength roll»": {"attribute": "strength", "dr": 10},
        "a «very hard Move Quietly roll»": {"skill": "Move Quietly", "dr": 12},
        "«Swimming (tough)»": {"skill": "Swimming", "dr": 7},
        "«Endurance check, hard».": {"attribute": "endurance", "dr": 9},
        "«Tracking to cross the hard ground, difficulty: easy»": {"skill": "Tracking", "dr": 1},
        "«Roll Medical Lore DR7»": {"skill": "Medical Lore", "dr": 7},
        "Make a «Fletchery roll, DR 8»": {"skill": "Fletchery", "dr": 8},
    },
    "game": {
        "She makes an «Acrobatics Skill Roll» now": {"skill": "Acrobatics", "difficulty": "simple"},
        "a «Challenging Stealth roll»": {"skill": "Stealth", "difficulty": "challenging"},
        "a «Near Impossible (-12) Dex check»": {"attribute": "dexterity", "difficulty": "near_impossible"},
        "«Climbing (Easy)»": {"skill": "Climbing", "difficulty": "easy"},
        "«Perception roll, Average».": {"skill": "Perception", "difficulty": "average"},
        "«Will roll at −4»": {"attribute": "will", "difficulty": "average"},
        "«Lockpicking, DR -6»": {"skill": "Lockpicking", "difficulty": "challenging"},
        "«roll Laser Gun at -3»": {"skill": "Laser Gun", "difficulty": "simple", "modifier": -3},
        "Make a «Haggling Skill Roll».": {"skill": "Haggling", "difficulty": "simple"},
        "an «Easy Haggling roll»": {"skill": "Haggling", "difficulty": "easy"},
    },
    "ame": {
        "It takes «Body + Career».": {"attribute": "body"},
        "«Roll Mind» to notice": {"attribute": "mind"},
        "a «Mind check» finds it": {"attribute": "mind"},
        "«roll Mind + Detective»": {"attribute": "mind"},
        "«Body roll» or fall": {"attribute": "body"},
    },
}
PROSE = (
    "Her Strength and Wits failed her.",
    "Nashville, TN 37201",
    "Tower of Strength, TN 37201",
    "Chain armour, DR 3. Thick hide (DR 3).",
    "Strength 3, DR 3, Stealth +2, Body 8, Mind 6",
    "Moving targets add their Speed + Athletics.",
    "Roll Strength + Athletics, TN 8 + the spinner's Strength.",
    "Avoid with Strength+Wyldcrafting, TN 10 - the creature's Speed.",
    "Roll Wits + Vigilance, and if it is dark the TN is 12.",
    "Roll Wits + Vigilance against the thief's Dexterity + Stealth.",
    "Strength + Speed, TN 9",
    "Strength check, TN 99",
    "Will check on the horses, and they will roll the barrel.",
    "Climbing, hard as it is, is the only way. Swimming is easy.",
    "It was a hard test of strength, and a difficult climb.",
    "He eats a Cinnamon roll. Hard bread roll, 2 cp.",
    "Mind the gap: a body check hurts Body and Mind. Body + Mind = one.",
    "ſtrength check, TN 8",
)


def found(system, text):
    written = system_for(system).written_checks
    read = ((match[0], written.read(match[0])) for match in re.finditer(written.pattern, text))
    return [each for each in read if each[1]]


@pytest.mark.parametrize("system", WITH_WRITTEN_CHECKS)
def test_each_games_own_forms_are_checks(system):
    read = {text: found(system, re.sub("[«»]", "", text)) for text in CHECKS[system]}

    assert read == {text: [(re.split("[«»]", text)[1], inputs)] for text, inputs in CHECKS[system].items()}


@pytest.mark.parametrize("system", WITH_WRITTEN_CHECKS)
def test_what_only_resembles_a_check_stays_prose(system):
    assert {text: checks for text in PROSE if (checks := found(system, text))} == {}


def test_two_checks_in_a_sentence_keep_their_own_terms():
    text = "Wits + Vigilance (TN 7) to see it, or Speed + Athletics to run, TN 10."

    assert [each[1] for each in found("bind", text)] == [
        bind("wits", "Vigilance", 7),
        bind("speed", "Athletics", 10),
    ]


@pytest.mark.parametrize("system", WITH_WRITTEN_CHECKS)
def test_no_repeat_is_without_a_bound(system):
    outside_sets = re.sub(r"\\.|\[[^]]*]", "", system_for(system).written_checks.pattern)

    assert not re.search(r"[*+]|,}", outside_sets)


@pytest.mark.parametrize("system", WITH_WRITTEN_CHECKS)
def test_whatever_is_read_from_shuffled_words_can_be_asked_for(db, system):
    table, rng = Table(system), Random(1)
    hero = table.add("Ada", table.owner, **({"size": 3} if system == "amar" else {}))
    words = re.sub("[«»]", "", " ".join([*CHECKS[system]] * 2 + [*PROSE])).split()
    runs = (words[start : start + rng.randint(1, 4)] for start in rng.choices(range(len(words)), k=4000))
    checks = {str(inputs): text for text, inputs in found(system, " ".join(map(" ".join, runs)))}

    assert checks
    for text in checks.values():
        assert hero in table.gm.asks("written_odds", words=text)


LOCK = "Dexterity + Larceny, TN 9"


@pytest.fixture
def table(db):
    table = Table()
    table.ada = table.add("Ada", table.owner, dexterity=1, skills={"Larceny": 2})
    table.bo = table.add("Bo", table.other_player)
    return table


def test_the_gm_sees_each_characters_exact_odds(table):
    assert "Dexterity, Larceny, Tie Number 9" in text_of(table.gm.opens("written_check", words=LOCK))
    # 2D6 + 3 is above 9 in 21 of 36, and 2D6 alone in 6.
    assert table.gm.asks("written_odds", words=LOCK) == {
        table.ada: ["58%", "Tie 14%"],
        table.bo: ["17%", "Tie 11%"],
    }


def test_a_clean_success_counts_as_a_success(db):
    table = Table("ame")
    hero = table.add("Ada", table.owner, body_die=8, career_die=8)

    assert table.gm.asks("written_odds", words="Body + Career") == {hero: ["75%", "Clean success 25%"]}


def test_someone_who_is_down_has_a_reason_in_place_of_odds(table):
    table.gm.does("act", action="set_pool", actor=table.bo, inputs={"pool": "hp", "value": -1})

    assert "Bo is dying." in text_of(table.gm.opens("written_check", words=LOCK))
    assert list(table.gm.asks("written_odds", words=LOCK)) == [table.ada]


def test_everyone_here_leaves_out_those_on_another_scene(table):
    TokenFactory(scene=SceneFactory(campaign=table.id), character=table.ada)
    attic = SceneFactory(campaign=table.id, name="Attic", live=False)
    TokenFactory(scene=attic, character=table.bo)
    table.gm.does("bring_those_placed", scene=attic.id)
    table.gm.does("prepare_scene", scene=attic.id)

    shown = text_of(table.gm.opens("written_check", words=LOCK))
    table.gm.does("ask_for_roll", here=True)

    assert "Ask Ada Elsewhere: Cellar" in shown
    assert "Ask everyone here" in shown
    assert [each.characters for each in table.snapshot.of(RollRequest).values()] == [[table.bo]]
    assert "Gwen asks Bo to roll" in table.gm.log[-1]


def test_prose_opens_nothing(table):
    with pytest.raises(Refusal, match="is not a check in BIND"):
        table.gm.opens("written_check", words="Nashville, TN 37201")
