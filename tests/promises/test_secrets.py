"""Two campaigns that differ only in secrets send a player the same thing."""

import random
import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from characters import visibility
from characters.models import Character, Pending
from encounters.state import state_of
from rules.engine import fights
from rules.engine.offers import Action
from rules.engine.refusal import Refusal
from rules.engine.resolve import rules_of
from rules.engine.visibility import in_the_open
from rules.systems import KEYS
from tests.support.table import Table

MARKER = "Xyzzy"


def anonymised(text):
    """Random ids become their order of appearance, and times and tokens go."""
    seen = {}
    text = re.sub(r'\d{4}-\d\d-\d\dT[\d:+]+|data-csrf="\w+"|"c[0-9a-f]{1,8}"|gm\d+', "", text)
    return re.sub(
        r"(?<![0-9a-f])[0-9a-f]{16}(?![0-9a-f])",
        lambda match: f"#{seen.setdefault(match[0], len(seen))}",
        text,
    )


def keep_secrets(table, foe):
    """Everything here must leave no trace with the owner."""
    gm, kept = table.gm, next(key for key, each in table.snapshot.of(Character).items() if each.library)
    lurker = table.named("Lurker")
    gm.does("write_notes", character=table.hero, text=MARKER, was="", gm_only=True)
    gm.does("add_item", character=foe, name=MARKER)
    gm.does("adjust_money", character=foe, amount=3)
    gm.does("bring_in", character=kept, count=2, hidden=True, fight=True)
    gm.does(
        "enlist", encounter=gm.does("prepare_encounter", name=MARKER)["encounter"], character=kept, count=3
    )
    gm.does("say", text=f"/gr 2d6 # {MARKER}")
    gm.does("say", text=f"/w Jo {MARKER}")
    table.other_player.does("say", text=f"/br 2d6 # {MARKER}")
    gm.acts("add_condition", lurker, name=MARKER)
    gm.acts("damage", lurker)
    gm.acts("check", lurker, **check_inputs(table, lurker))
    gm.does("undo")
    gm.does("keep_in_library", character=foe)


def check_inputs(table, key):
    traits = table.snapshot.system.traits(state_of(table.snapshot), table.figure(key))
    return dict(
        next(each for section in traits.values() for each in section if each.action == "check").inputs
    )


def all_that_the_owner_gets(system, monkeypatch, *, secrets):
    dice = random.Random(1)
    monkeypatch.setattr("secrets.randbelow", lambda sides: dice.randrange(sides))
    table = Table(system, sample=True)
    characters = table.snapshot.of(Character)
    table.hero = next(key for key, each in characters.items() if each.player)
    foe = next(
        key for key, each in characters.items() if not (each.player or not visibility.in_the_open(each))
    )
    table.owner.does("take_character", character=table.hero)
    table.owner.looks_at(sheet=foe)
    got = []
    for step in range(12):
        if secrets and step % 5 == 0:
            keep_secrets(table, foe)
        dice.seed(step)
        state = state_of(table.snapshot)
        actor = fights.holder(table.snapshot.system, state) or state.characters[table.hero]
        foes = [each for each in in_the_open(state.combatants()) if each.side != actor.side]
        action = Action("attack", actor.id, {"target": foes[0].id})
        if table.snapshot.system.has_tactics:
            action = table.snapshot.system.tactics.choose(state, actor, foes, random.Random(step))
        table.gm.acts(action.key, actor.id, **action.inputs)
        for pending in iter(lambda: next(iter(table.snapshot.of(Pending).values()), None), None):
            table.gm.answers(pending.question["choices"][0][0])
    table.gm.acts("next_round")
    for key in rules_of(table.snapshot.system):
        try:
            got.append(table.owner.opens("offer", action=key, actor=table.hero))
        except Refusal as refusal:
            got.append(refusal.reason)
    got += [table.owner.opens(name) for name in ("people", "choose_character", "menu")]
    got.append(table.owner.opens("part_with", character=table.hero))
    table.gm.acts("end_fight")
    return anonymised(
        "\n".join(
            [
                table.owner.everything.replace("\\n", "\n"),
                *got,
                table.owner.client.get(f"/t/{table.id}/").text,
            ]
        )
    )


@pytest.mark.parametrize("system", KEYS)
def test_secrets_change_nothing_that_a_player_is_sent(db, system, monkeypatch):
    plain, secretive = (all_that_the_owner_gets(system, monkeypatch, secrets=each) for each in (False, True))

    assert secretive.split() == plain.split()
    assert "Lurker" not in plain


def test_a_hidden_npcs_attack_is_damage_from_someone_unseen(fight, dice):
    lurker = fight.add("Lurker", hidden=True, weapon="Dagger")
    fight.gm.acts("join_fight", who=[lurker])
    dice(1, 1, 3)

    fight.gm.acts("attack", lurker, target=fight.bo)

    assert "Lurker attacks Bo" in fight.gm.log[-1]
    assert re.search("Someone unseen strikes .* Bo takes 5", fight.other_player.log[-1])
    assert not any(secret in fight.other_player.everything for secret in ("Lurker", "Dagger", lurker))


def test_naming_a_hidden_npc_gets_the_same_refusal_as_naming_nobody(fight):
    lurker = fight.add("Lurker", hidden=True)
    fight.gm.acts("join_fight", who=[lurker])

    def refusals(key):
        return [
            fight.owner.acts("attack", fight.ada, target=key).reason,
            fight.owner.acts("move", key).reason,
            fight.owner.sends("take_character", character=key).reason,
            fight.owner.sends("give", character=fight.ada, to=key, name="Longsword").reason,
        ]

    assert refusals(lurker) == refusals("0" * 16)
    assert all(refusals(lurker))


def test_an_npc_under_another_name_keeps_its_true_one(fight, dice):
    vampire = fight.add("Count Orlok", hidden=True)
    fight.gm.does("veil", character=vampire, alias="Old man", hidden=False)
    fight.gm.acts("join_fight", who=[vampire])
    fight.owner.looks_at(sheet=vampire)
    dice(6, 6, 1)

    fight.owner.acts("attack", fight.ada, target=vampire)

    assert "Ada attacks Old man" in fight.owner.log[-1]
    assert "Ada attacks Count Orlok" in fight.gm.log[-1]
    assert "Orlok" not in fight.owner.everything


def test_viewing_as_a_player_is_exact(sample):
    sample.gm.does("say", text="/gr d20")
    sample.gm.does("say", text="/w Mo psst")

    def page(person, query=""):
        html = LexborHTMLParser(person.client.get(f"/t/{sample.id}/{query}").text)
        return [part.html for part in html.css("#banner, #tracker, #company, #log, .dock")]

    assert page(sample.gm, f"?as={sample.owner.id}") == page(sample.owner)
    assert page(sample.owner, f"?as={sample.gm.id}") == page(sample.owner)


def test_an_unseen_attack_that_asks_its_victim_something_has_a_card(fight, dice):
    lurker = fight.add("Lurker", hidden=True, weapon="Dagger")
    dice(3, 4, 1, 1)
    fight.gm.acts("attack", lurker, target=fight.bo)
    assert "Someone unseen strikes Bo spends 1 AP on defence Bo rolls to resist" in fight.other_player.log[-1]
    assert "Players read “Someone unseen strikes”" in fight.gm.log[-1]

    fight.other_player.answers("both")

    assert "Bo takes 3" in fight.other_player.log[-1]
    assert "Lurker" not in fight.other_player.everything


def test_an_unseen_attack_gives_its_verdict_and_not_its_range(fight, dice):
    lurker = fight.add("Lurker", hidden=True, weapon="Dagger")
    dice(3, 4)
    fight.gm.acts("attack", lurker, target=fight.bo)
    fight.other_player.answers("neither")
    assert "A tie Neither is hit" in fight.other_player.log[-1]

    archer = fight.add("Archer", hidden=True, weapon="Shortbow")
    dice(6, 6, 1)
    fight.gm.acts("shoot", archer, target=fight.bo, steps=7)

    assert "Bo takes" in fight.other_player.log[-1]
    assert not re.search("Range|Tie Number|steps|Archer", fight.other_player.log[-1])


def test_an_attack_on_a_hidden_npc_is_a_whole_card_about_someone_unseen(fight, dice):
    lurker = fight.add("Lurker", hidden=True, weapon="Dagger")
    fight.gm.acts("join_fight", who=[lurker])
    dice(1, 1, 1)

    fight.gm.acts("attack", fight.ada, target=lurker)

    assert re.search("Ada targets someone unseen .*Roll .* Someone unseen (hits|lands)", fight.owner.log[-1])
    assert "Players read “Ada targets someone unseen”" in fight.gm.log[-1]
    assert not re.search("Lurker|Dagger", fight.owner.log[-1])


def test_numbers_count_only_the_copies_that_players_have_seen(table):
    wolf = table.named("Wolf", library=True)
    table.gm.does("bring_in", character=wolf, count=3, hidden=True)
    hidden = table.named("Wolf (A)")
    table.gm.does("bring_in", character=wolf, count=2)

    table.gm.does("veil", character=hidden, hidden=False)

    assert re.findall(r"Wolf \d", table.owner.reads("company")) == ["Wolf 3", "Wolf 1", "Wolf 2"]


@pytest.mark.parametrize(
    ("system", "inputs"), [("bind", {"target_skill": "Stealth"}), ("game", {"skill": "Flight"})]
)
def test_odds_cannot_be_used_to_browse_a_sheet(db, system, inputs):
    table = Table(system)
    ada, spy = table.add("Ada", table.owner), table.add("Spy")

    def odds():
        return table.owner.asks("odds", action="contest", actor=ada, inputs={"target": spy, **inputs})

    assert "%" not in odds()
    table.gm.does("veil", character=spy, numbers=True)
    assert "%" in odds()


def test_odds_do_not_tell_how_well_an_npc_dodges(db):
    table = Table("game")
    ada, spy = table.add("Ada", table.owner, dexterity=1), table.add("Spy", dexterity=-3)
    asked = {"action": "attack", "actor": ada, "inputs": {"target": spy}}

    assert "<caption>" in table.gm.asks("odds", **asked)
    assert "<caption>" not in table.owner.asks("odds", **asked)


def test_a_player_has_a_card_for_the_ap_that_a_hidden_attacker_costs_them(fight, dice):
    lurker = fight.add("Lurker", hidden=True)
    dice(6, 6, 1)

    fight.gm.acts("attack", lurker, target=fight.bo)

    assert "Bo spends 1 AP on defence" in fight.other_player.log[-1]


def test_a_hidden_npcs_roll_that_touches_nobody_is_not_shown(fight):
    before = len(fight.other_player.log)

    fight.gm.acts("contest", fight.add("Lurker", hidden=True), target=fight.bo)

    assert len(fight.other_player.log) == before
    assert "Players do not see this" in fight.gm.log[-1]


def test_a_player_is_told_what_a_private_roll_did_to_them(fight, dice):
    dice(1, 1, 2)

    fight.gm.does("act", action="attack", actor=fight.brigand, inputs={"target": fight.bo}, privacy="gm")

    assert re.match("A roll that you do not see concerns Bo .*Bo: HP 6 →", fight.other_player.log[-1])
    assert "concerns Bo" not in fight.owner.everything


def test_hidden_copies_never_share_a_name(table):
    wolf = table.named("Wolf", library=True)

    for hidden in (False, True, True, False):
        table.gm.does("bring_in", character=wolf, count=2, hidden=hidden)

    assert len(set(re.findall(r"Wolf \S+", table.gm.reads("company")))) == 8
