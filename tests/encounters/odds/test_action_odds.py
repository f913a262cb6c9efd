import re
from itertools import product

import pytest
from selectolax.lexbor import LexborHTMLParser

from characters.models import Character
from encounters import actions
from encounters.roll_requests.models import RollRequest
from encounters.state import state_of
from rules.engine.offers import Action, Ground
from rules.engine.refusal import Refusal
from rules.engine.resolve import offer_for, rules_of
from tests.support.table import Table, text_of

AMAR = {"size": 3, "strength": 4, "endurance": 3}


def odds(person, action, actor, **inputs):
    return person.asks("odds", action=action, actor=actor, inputs=inputs)


def headline(html):
    return text_of(LexborHTMLParser(html).css_first("summary").html).removeprefix("Odds: ")


def rows(html):
    lines = LexborHTMLParser(html).css("tbody tr")
    return {line.css_first("th").text(): [cell.text() for cell in line.css("td")] for line in lines}


def chart(html):
    return LexborHTMLParser(html).css_first("svg[role=img]").attributes["aria-label"]


def duel(system, hero, foe):
    """Ada, the owner's, and an NPC called Brigand, outside a fight."""
    table = Table(system)
    table.ada, table.brigand = table.add("Ada", table.owner, **hero), table.add("Brigand", **foe)
    return table


def open_sheet(table, character):
    table.gm.does("veil", character=character, numbers=True)


def test_a_check_shows_the_chance_of_each_result_and_follows_its_inputs(table):
    ada = table.add("Ada", table.owner)

    assert headline(odds(table.owner, "check", ada, tn=7)) == "Success 42% Tie 17% Failure 42%"
    assert headline(odds(table.owner, "check", ada, tn=9)) == "Success 17% Tie 11% Failure 72%"
    assert headline(odds(table.gm, "check", ada, tn=9, modifier=2)) == "Success 42% Tie 17% Failure 42%"
    assert headline(odds(table.owner, "check", ada, tn=13)) == "Failure 100%"


def test_the_gm_sees_the_damage_the_chance_of_downing_and_the_risk(db):
    table = duel("bind", {}, {})
    table.gm.acts("set_pool", table.brigand, pool="hp", value=3)

    html = odds(table.gm, "punch", table.ada, target=table.brigand)

    # 15 rolls in 36 win and 15 lose, and a punch deals 1d4.
    assert chart(html).endswith("damage. 1: 10%; 2: 10%; 3: 10%; 4: 10%.")
    assert "Damage to Brigand, after armour · None 58%" in text_of(html)
    assert rows(html) == {
        "Average damage": ["1.0"],
        "Brigand goes down": ["21%"],
        "Ada is hurt": ["42%"],
        "Ada goes down": ["0%"],
    }
    assert "Assumed: Ada and Brigand tie. Who is hit? Neither is hit" in text_of(html)


def test_an_open_die_never_makes_a_result_look_sure(db):
    table = duel("amar", AMAR, AMAR)

    assert headline(odds(table.owner, "check", table.ada, dr=20)) == "Success <1% Failure >99%"
    assert headline(odds(table.owner, "check", table.ada, dr=99)) == "Failure >99%"


def test_ame_shows_the_odds_with_and_without_the_nudge(db):
    table = duel("ame", {}, {})

    html = odds(table.owner, "check", table.ada, career=False)

    # A lone d8 succeeds from 5, and a Nudge lifts a 4.
    assert rows(html)["Success"] == ["50%", "62%"]
    assert "Does Ada spend a Nudge? Keep the Nudge (assumed) Raise Body to 5" in text_of(html)


def test_damage_that_lands_when_the_round_ends_counts_towards_going_down(db):
    shown = []
    for timing in ("at_once", "round_end"):
        table = duel("game", {"weapon": "Pistol"}, {})
        table.gm.does("configure", options={"damage": timing})
        table.gm.acts("join_fight")
        table.gm.acts("set_pool", table.brigand, pool="body", value=1)
        shown.append(rows(odds(table.gm, "attack", table.ada, target=table.brigand)))

    assert shown[0] == shown[1]
    assert shown[1]["Brigand goes down"][0] == shown[1]["Success"][0] != "0%"


def test_a_standing_answer_is_assumed_for_the_gm_and_kept_from_the_attacker(db):
    table = duel("game", {}, {})
    before = odds(table.owner, "attack", table.ada, target=table.brigand)

    table.gm.does("set_standing_answers", character=table.brigand, answers={"dodge": "yes"})

    assert "Assumed: Does Brigand dodge Ada’s attack? Dodge" in text_of(
        odds(table.gm, "attack", table.ada, target=table.brigand)
    )
    assert odds(table.owner, "attack", table.ada, target=table.brigand) == before


def test_a_player_gets_damage_figures_only_once_the_targets_sheet_is_open(fight):
    closed = odds(fight.owner, "attack", fight.ada, target=fight.brigand)
    open_sheet(fight, fight.brigand)
    opened = odds(fight.owner, "attack", fight.ada, target=fight.brigand)

    assert headline(closed) == headline(opened)
    assert (rows(closed), LexborHTMLParser(closed).css("svg[role=img]")) == ({}, [])
    assert opened == odds(fight.gm, "attack", fight.ada, target=fight.brigand)
    assert "Brigand goes down" in rows(opened)


def test_a_guard_with_a_closed_sheet_closes_the_figures_for_its_open_ward(fight):
    guard = fight.add("Guard", weapon="Longsword")
    fight.gm.does("act", action="join_fight", inputs={"who": [guard]})
    open_sheet(fight, fight.brigand)
    fight.gm.does("act", action="guard", actor=guard, inputs={"target": fight.brigand})
    fight.gm.does("act", action="give_turn", actor=fight.ada)

    assert rows(odds(fight.owner, "attack", fight.ada, target=fight.brigand)) == {}
    open_sheet(fight, guard)
    assert "Ada is hurt" in rows(odds(fight.owner, "attack", fight.ada, target=fight.brigand))


SECRETS = {
    "bind": ({"weapon": "Longsword"}, {"strength": -3}, {"strength": 3, "armour": "Leather"}),
    "amar": (AMAR | {"weapon": "Longsword"}, AMAR, AMAR | {"endurance": 6, "armour": "Heavy cloth"}),
    "game": ({"weapon": "Pistol"}, {}, {"strength": 4, "armour": "Chain Mail"}),
    "ame": ({}, {"body_die": 4}, {"body_die": 12, "armour": "Leather"}),
}


@pytest.mark.parametrize("system", SECRETS)
def test_two_tables_that_differ_only_in_secrets_give_a_player_the_same_odds(db, system):
    hero, weak, tough = SECRETS[system]
    plain, secretive = duel(system, hero, weak), duel(system, hero, tough)
    secretive.add("Lurker", hidden=True)

    def seen_by(who):
        return [odds(getattr(t, who), "attack", t.ada, target=t.brigand) for t in (plain, secretive)]

    assert len(set(seen_by("owner"))) == 1
    assert len(set(seen_by("gm"))) == 2


def test_a_hidden_grappler_does_not_show_in_a_players_odds(table, dice):
    ada, lurker = table.add("Ada", table.owner), table.add("Lurker", hidden=True, dexterity=3)
    before = odds(table.owner, "check", ada)

    dice(1, 1)
    table.gm.does("act", action="grab", actor=lurker, inputs={"target": ada})

    assert odds(table.owner, "check", ada) == before != odds(table.gm, "check", ada)


def test_a_secret_ability_on_an_open_sheet_does_not_show_in_the_damage(db, dice):
    ward = {
        "abilities": {"Force Field": {"kind": "non_combat", "attribute": "will", "rating": 3, "price": 5}}
    }
    table = duel("game", {"weapon": "Pistol"}, ward)
    open_sheet(table, table.brigand)
    before = odds(table.owner, "attack", table.ada, target=table.brigand)

    dice(1, 1, 1)
    table.gm.does(
        "act", action="ability", actor=table.brigand, inputs={"ability": "Force Field", "secret": True}
    )

    assert odds(table.owner, "attack", table.ada, target=table.brigand) == before
    assert chart(odds(table.gm, "attack", table.ada, target=table.brigand)) != chart(before)


def test_whoever_the_map_finds_behind_the_target_does_not_show(db, monkeypatch):
    table = duel("bind", {"weapon": "Shortbow"}, {})
    open_sheet(table, table.brigand)
    shown = set()
    for behind in (None, table.add("Lurker", hidden=True), table.add("In the fog")):
        monkeypatch.setattr(actions, "survey", lambda *_, behind=behind: Ground(12, behind=behind))
        shown.add(odds(table.owner, "shoot", table.ada, target=table.brigand))

    # Twelve steps make the Tie Number 7.
    assert [headline(each) for each in shown] == ["Success 42% Tie 17% Failure 42%"]


def test_a_hidden_target_is_refused_like_one_that_does_not_exist(fight):
    reasons = set()
    for target in (fight.add("Lurker", hidden=True), "nobody"):
        with pytest.raises(Refusal) as refused:
            odds(fight.owner, "attack", fight.ada, target=target)
        reasons.add(refused.value.reason)

    assert reasons == {"That is not one of the choices for target."}


def test_odds_are_refused_wherever_the_roll_would_be(fight):
    with pytest.raises(Refusal, match="Ada is not your character"):
        odds(fight.other_player, "attack", fight.ada, target=fight.brigand)
    with pytest.raises(Refusal, match="Only the GM can set modifier"):
        odds(fight.owner, "attack", fight.ada, target=fight.brigand, modifier=5)
    with pytest.raises(Refusal, match="“Target” needs an answer"):
        odds(fight.owner, "attack", fight.ada)
    with pytest.raises(Refusal, match="makes no roll"):
        odds(fight.owner, "pass", fight.ada)


def test_closing_the_odds_leaves_players_none_and_the_gm_all(fight):
    fight.gm.does("configure", show_odds=False)

    assert odds(fight.owner, "attack", fight.ada, target=fight.brigand) == ""
    assert fight.owner.asks("tray_odds", text="2d6") == ""
    assert 'id="odds"' not in fight.owner.opens("offer", action="attack", actor=fight.ada)
    assert 'id="odds"' in fight.gm.opens("offer", action="attack", actor=fight.ada)
    assert "Success" in headline(odds(fight.gm, "attack", fight.ada, target=fight.brigand))


def test_every_rolling_offer_of_a_sample_has_odds_and_asking_changes_nothing(sample):
    sample.gm.acts("end_fight")
    snapshot, state, answered = sample.snapshot, state_of(sample.snapshot), set()
    before = state.copy()
    for actor in [key for key, each in snapshot.of(Character).items() if each.player]:
        sample.gm.does("hand_over", character=actor, seat=sample.owner.id)
        rolling = [key for key, rule in rules_of(snapshot.system).items() if rule.rolls]
        for key, target in product(rolling, state.characters):
            try:
                offer = offer_for(snapshot.system, state, Action(key, actor))
                inputs = {each.key: target for each in offer.inputs if each.key == "target"}
                html = odds(sample.owner, key, actor, **inputs)
            except Refusal:
                continue
            assert (
                "No odds" in html
                if key == "contest" and "summary" not in html
                else re.search("%|Average", headline(html))
            )
            assert "Lurker" not in html
            answered.add(key)

    assert answered >= {"attack", "check"}
    assert state == before


def test_a_roll_that_the_gm_asks_for_has_odds_out_of_turn_unless_it_is_blind(fight):
    for privacy in ("public", "blind"):
        fight.gm.does("ask_for_roll", inputs={"tn": 9}, privacy=privacy)
    public, blind = fight.snapshot.of(RollRequest)

    def shown(person, request):
        return person.asks("asked_odds", request=request, character=fight.bo, inputs={"equipment": 2})

    assert headline(shown(fight.other_player, public)) == "Success 42% Tie 17% Failure 42%"
    assert shown(fight.other_player, blind) == ""
    assert shown(fight.gm, blind) == shown(fight.gm, public)
    with pytest.raises(Refusal, match="Bo is not your character"):
        shown(fight.owner, public)


def test_names_stay_text(db):
    table = duel("bind", {}, {})
    villain = table.add("<img src=x>")

    html = odds(table.gm, "punch", table.ada, target=villain)

    assert "<img src=x> goes down" in rows(html)
    assert not LexborHTMLParser(html).css("img")


@pytest.mark.parametrize(
    ("text", "caption", "bars"),
    [
        ("2d6 >= 8", "Passes 42% · Average 7 · From 2 to 12", "2: 3%; 3: 6%; 4: 8%"),
        ("4d6kh3", "Average 12.2 · From 3 to 18", "17: 4%; 18: 2%."),
        ("4dF", "Average 0 · From -4 to 4", "0: 23%"),
        ("d%", "Average 50.5 · From 1 to 100", "1 to 5: 5%"),
        ("1d6!", "Average 4.2", "5: 17%; 7: 3%"),
        ("5", "Average 5", "5: 100%"),
    ],
)
def test_the_tray_shows_the_distribution_of_free_notation(table, text, caption, bars):
    html = table.owner.asks("tray_odds", text=text)

    assert text_of(LexborHTMLParser(html).css_first("figcaption").html) == caption
    assert bars in chart(html)


def test_the_tray_refuses_what_is_too_large_and_ignores_what_is_blank(table):
    with pytest.raises(Refusal, match="too many outcomes"):
        table.owner.asks("tray_odds", text="1000d10000")
    assert text_of(table.owner.asks("tray_odds", text=" ")) == "The odds of your roll show here."
