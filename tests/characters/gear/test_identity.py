"""Sheets, samples and a campaign's changes follow a row, whatever it comes to be called."""

import pytest

from characters.gear.catalogue import catalogue
from encounters.state import state_of
from rules.models import model_for
from rules.systems import system_for
from tests.support.exports import Imported, exported
from tests.support.table import Table, text_of


@pytest.fixture
def site(db, django_capture_on_commit_callbacks):
    """Changes the site's row of that name, or with no changes deletes it."""

    def change(system, table, row, /, **changes):
        rules = system_for(system)
        with django_capture_on_commit_callbacks(execute=True):
            stored, _ = model_for(rules, rules.table(table)).objects.get_or_create(name=row)
            vars(stored).update(changes)
            stored.save() if changes else stored.delete()

    return change


def report(table, name):
    return table.snapshot.system.report(state_of(table.snapshot), table.figure(table.named(name)))


def spell_card(table, spell):
    assert table.gm.acts("cast", table.named("Ysolde Ember"), spell=spell).reason is None
    return next(card for card in reversed(table.gm.log) if "casts" in card)


def test_a_renamed_weapon_keeps_its_bearers_skill_now_in_new_samples_and_on_another_site(site):
    table = Table("amar", sample=True)

    site("amar", "weapons", "Battle axe", name="War axe")
    site("amar", "weapons", "Battle axe", damage=0)  # a new row under the old name
    later, file = Table("amar", sample=True), exported(table.gm)
    site("amar", "weapons", "Battle axe")
    site("amar", "weapons", "War axe", name="Battle axe")

    assert [report(each, "Hedda Ironside")["ov"] for each in (table, later, Imported(file))] == [6] * 3
    moved = Imported(file)
    assert moved.figure(moved.named("Hedda Ironside")).sheet.skills["War axe"] == 7


@pytest.mark.parametrize("fate", [{"name": "Blaze"}, {"retired": True}, {}, "hidden"])
def test_a_spell_is_kept_whole_whatever_becomes_of_its_row(site, fate):
    table = Table("amar", sample=True)

    if fate == "hidden":
        table.gm.does("hide_row", table="spells", row="Fireball")
    else:
        site("amar", "spells", "Fireball", **fate)

    name = "Blaze" if "name" in fate else "Fireball"
    assert f"+6 Fire Lore +6 {name} Lore" in spell_card(table, name)


@pytest.mark.parametrize("fate", [{"name": "Ward"}, {"retired": True}, {}])
def test_an_ability_in_force_goes_on_working(site, dice, fate):
    table = Table("game")
    wren = table.add("Wren", table.owner, will=4, abilities={"Force Field": {"rating": 3, "surcharge": 1}})
    tough = table.add("Tough", weapon="Sword")
    table.owner.acts("ability", wren, ability="Force Field")

    site("game", "abilities", "Force Field", **fate)
    dice(1, 1, 1, 4)
    table.gm.acts("attack", tough, target=wren)
    table.owner.answers("no")

    assert f"{fate.get('name', 'Force Field')} stops 3" in table.gm.log[-1]


def test_a_sheet_follows_a_row_that_was_added_after_it(site):
    table = Table("amar")
    liv = table.add("Liv", table.owner, size=3, skills={"Frost Lore": 4})

    site("amar", "spells", "Frost", difficulty=5)
    site("amar", "spells", "Frost", name="Rime")

    assert table.figure(liv).sheet.skills == {"Rime Lore": 4}


def test_bare_hands_follow_their_row_and_are_no_item(site):
    table = Table("amar")
    liv = table.add("Liv", table.owner, size=3, skills={"Unarmed": 5})

    site("amar", "weapons", "Unarmed", name="Brawling", offence=0)
    made = table.owner.does("create_character", name="Orm", sheet={}, gear=["Brawling"])["character"]

    assert report(table, "Liv")["ov"] == 5
    assert table.figure(made).items == ()
    assert "not an item" in table.owner.sends("add_item", character=liv, name="brawling").reason
    assert "Brawling:" not in table.owner.opens("builder")


def test_a_rename_never_merges_two_things_that_a_character_has(site):
    table = Table("amar")
    liv = table.add(
        "Liv", table.owner, size=3, strength=5, skills={"Battle axe": 7, "Dodge": 5}, weapon="Battle axe"
    )
    before = report(table, "Liv")

    site("amar", "weapons", "Battle axe", name="Dodge")

    assert table.figure(liv).sheet.skills == {"Dodge": 5, "Dodge (2)": 7}
    assert report(table, "Liv") | {"items": {}} == before | {"items": {}}


@pytest.mark.parametrize(
    ("kind", "old", "new", "skill"),
    [("weapons", "Battle axe", "Dodge", "Dodge (2)"), ("spells", "Fireball", "Water", "Water (2) Lore")],
)
def test_a_rename_gives_nobody_a_skill_that_they_never_learnt(site, kind, old, new, skill):
    table = Table("amar")
    liv = table.add("Liv", table.owner, size=3, skills={"Battle axe": 7, "Fireball Lore": 7})

    site("amar", kind, old, name=new)

    assert table.figure(liv).sheet.skills.keys() - {"Battle axe", "Fireball Lore"} == {skill}


def test_armour_may_be_renamed_to_what_is_also_a_skill(site):
    table = Table("amar")
    liv = table.add("Liv", table.owner, size=3, armour="Leather")

    site("amar", "armour", "Leather", name="Hide")

    assert [item.name for item in table.figure(liv).items] == ["Hide"]


def test_a_crossbow_stays_unloaded_through_a_rename(site, table):
    ada, wolf = table.add("Ada", table.owner, speed=3, weapon="Shortbow"), table.add("Wolf", strength=9)
    table.gm.acts("join_fight")
    assert table.owner.acts("shoot", ada, target=wolf).reason is None

    site("bind", "missiles", "Shortbow", name="Hunting bow")

    assert table.gm.acts("shoot", ada, target=wolf).reason == "It must be reloaded first."


def test_a_campaigns_changes_follow_a_renamed_row(site, fight):
    row = fight.figure(fight.ada).weapon.model_dump()
    fight.gm.does("save_row", table="weapons", row="Longsword", values=row | {"damage_bonus": 9})
    fight.gm.does("hide_row", table="weapons", row="Dagger")

    site("bind", "weapons", "Longsword", name="Arming sword")
    site("bind", "weapons", "Dagger", name="Dirk")

    assert (fight.figure(fight.ada).weapon.name, fight.figure(fight.ada).weapon.damage_bonus) == (
        "Arming sword",
        9,
    )
    assert "Dirk" not in fight.owner.opens("tables")
    assert "Dirk Hidden" in text_of(fight.gm.opens("tables"))


def test_a_site_row_gives_way_to_a_name_that_the_campaign_uses(site, fight):
    fight.gm.does("save_row", table="weapons", values={"name": "Heirloom", "damage_bonus": 7})
    fight.gm.does("add_item", character=fight.ada, name="Heirloom")
    before = fight.figure(fight.ada).weapon.damage_bonus

    site("bind", "weapons", "Longsword", name="Heirloom")

    carried = {item.name: item.row.damage_bonus for item in fight.figure(fight.ada).items}
    assert carried == {"Heirloom (site)": before, "Heirloom": 7}


def test_a_campaign_can_rename_a_row_of_the_sites(fight):
    row = fight.figure(fight.ada).weapon.model_dump()

    fight.gm.does("save_row", table="weapons", row="Longsword", values=row | {"name": "Katana"})
    assert fight.figure(fight.ada).weapon.name == "Katana"
    assert "Longsword" not in catalogue(fight.snapshot).tables["weapons"]
    fight.gm.does("drop_row", table="weapons", row="Katana")

    assert fight.figure(fight.ada).weapon.name == "Longsword"


def test_bearers_of_a_deleted_row_keep_its_latest_numbers(site, table):
    ada = table.add("Ada", table.owner, weapon="Dagger")
    table.gm.does("add_item", character=ada, name="Chalk")

    site("bind", "weapons", "Dagger", damage_bonus=5)
    site("bind", "weapons", "Dagger")
    table.gm.does("undo")

    assert table.figure(ada).weapon.damage_bonus == 5
    moved = Imported(exported(table.gm))
    assert moved.figure(moved.named("Ada")).weapon.damage_bonus == 5
