from math import ceil

import pytest
from django.contrib import admin
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import transaction
from selectolax.lexbor import LexborHTMLParser

from rules.catalogue import site_tables, table_changed
from rules.models import TABLE_MODELS, model_for
from rules.systems import system_for
from tests.support.admin_forms import agree, fields_of, words
from tests.support.factories import UserFactory

BIND = system_for("bind")
WEAPONS = model_for(BIND, BIND.table("weapons")).objects
LIST = "/admin/rules/bindweapons/"


def page_of(name):
    return f"{LIST}{WEAPONS.get(name=name).pk}/"


def edit(editor, row, **changes):
    url = page_of(row) + "change/"
    return editor.post(url, fields_of(editor.get(url), "#bindweapons_form") | changes, follow=True)


def act(editor, action, *names, **more):
    chosen = [WEAPONS.get(name=name).pk for name in names]
    return editor.post(LIST, {"action": action, "_selected_action": chosen, **more}, follow=True)


@pytest.fixture
def announced():
    heard = []

    def hear(system, **signal):
        heard.append(system.key)

    table_changed.connect(hear)
    yield heard
    table_changed.disconnect(hear)


def test_every_table_lists_its_shipped_rows_and_has_a_form_for_a_new_one(editor):
    for model in TABLE_MODELS:
        url = f"/admin/rules/{model._meta.model_name}/"
        names = model.system.shipped[model.table.key]
        pages = ceil(len(names) / admin.site.get_model_admin(model).list_per_page)
        listing = " ".join(words(editor.get(url, {"p": page + 1})) for page in range(pages))
        assert all(name in listing for name in names)
        assert editor.get(url + "add/").status_code == 200


def test_a_table_editor_reaches_nothing_but_the_tables(editor):
    for url in ("/admin/auth/user/", "/admin/auth/group/", "/admin/campaigns/campaign/"):
        assert editor.get(url).status_code == 403


@pytest.mark.parametrize("tool", ["import/", "restore/", "export.csv"])
def test_staff_outside_the_group_can_use_none_of_the_tools(client, db, tool):
    client.force_login(UserFactory(is_staff=True))

    assert client.post(LIST + tool).status_code == 403


def test_rows_are_searched_and_filtered_and_show_their_average_damage(editor):
    WEAPONS.create(name="Pike", die="2d6", damage_bonus=1)

    added = words(editor.get(LIST, {"origin": "added"}))
    found = words(editor.get(LIST, {"q": "longsw"}))

    assert "Pike 8" in added
    assert "Longsword" not in added
    assert "Longsword 5.5" in found
    assert "Pike" not in found


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"ap_cost": 0}, "It must be from 1 to 20, not 0."),
        ({"weight": "heavy"}, "Enter a whole number."),
        ({"die": "1d"}, "the number of sides"),
        ({"name": " dAGGER "}, "Another row has this name."),
        ({"name": "Long\x07sword"}, "control character"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(editor, changes, cause):
    assert cause in words(edit(editor, "Longsword", **changes))
    assert WEAPONS.get(key="Longsword").listed().row == BIND.shipped["weapons"]["Longsword"]


def test_history_keeps_the_old_and_new_values(editor):
    edit(editor, "Longsword", damage_bonus=4, die="2D4")

    assert "Damage Bonus 2 → 4, Die 1d6 → 2d4" in words(editor.get(page_of("Longsword") + "history/"))


def test_saving_the_list_writes_only_the_cells_that_were_changed_and_tells_the_tables_once(editor, announced):
    form = fields_of(editor.get(LIST), "#changelist-form")
    first, second = WEAPONS.all()[:2]
    WEAPONS.filter(pk=first.pk).update(weight=9)

    editor.post(LIST, form | {"form-0-ap_cost": 7, "form-1-ap_cost": 8, "_save": "Save"})

    assert WEAPONS.values_list("ap_cost", "weight").get(pk=first.pk) == (7, 9)
    assert WEAPONS.get(pk=second.pk).ap_cost == 8
    assert announced == ["bind"]


def test_a_bad_cell_in_the_list_saves_nothing(editor, announced):
    form = fields_of(editor.get(LIST), "#changelist-form")

    page = editor.post(LIST, form | {"form-0-ap_cost": 7, "form-1-die": "lots", "_save": "Save"})

    assert "Expected dice" in words(page)
    assert not WEAPONS.filter(ap_cost=7)
    assert announced == []


def test_a_full_page_of_the_widest_table_can_be_saved(editor):
    model = max(TABLE_MODELS, key=lambda each: len(admin.site.get_model_admin(each).list_editable))
    url = f"/admin/rules/{model._meta.model_name}/"
    page = editor.get(url)
    assert page.context["cl"].multi_page

    editor.post(url, fields_of(page, "#changelist-form") | {"form-0-retired": "on", "_save": "Save"})

    assert model.objects.filter(retired=True).count() == 1


def test_the_index_and_the_side_bar_list_tables_under_their_games(editor):
    shelves = LexborHTMLParser(editor.get("/admin/").content).css(".shelves section")
    named = {each.css_first("h2").text(): [a.text() for a in each.css("a:not(.add)")] for each in shelves}
    assert named.keys() == {
        "Amar",
        "AME",
        "BIND",
        "Freeform",
        "GAME",
    }  # an editor has no accounts or campaigns
    assert named["AME"] == ["Armour", "Conditions", "Creatures", "Lights", "Weapons"]

    unfolded = LexborHTMLParser(editor.get(page_of("Dagger") + "change/").content).css_first(".groups [open]")
    assert unfolded.css_first("summary").text() == "BIND"
    assert unfolded.css_first("[aria-current]").text() == "Weapons"
    assert editor.get("/admin/rules/").context["title"] == "Tables"


def test_an_edit_reaches_an_open_sheet_and_the_next_action_but_not_the_log(fight, editor, dice):
    fight.owner.looks_at(sheet=fight.ada)
    dice(4, 4, 1, 4, 4, 1)
    assert fight.gm.acts("attack", fight.ada, target=fight.brigand).reason is None
    before = fight.gm.log

    edit(editor, "Longsword", attack_bonus=7, name="Arming sword")

    assert "Arming sword In hand Attack +7" in fight.owner.reads("sheet")
    fight.gm.reload()
    assert fight.gm.log == before
    assert fight.gm.acts("attack", fight.ada, target=fight.bo).reason is None
    assert "+7 Arming sword" in fight.gm.log[-1]


@pytest.mark.parametrize("action", ["retire", "delete_selected"])
def test_a_carried_row_can_be_taken_from_the_table_and_still_be_fought_with(fight, editor, action):
    act(editor, action, "Longsword", post="yes")

    assert "Longsword" not in fight.owner.opens("acquire", character=fight.ada)
    assert fight.figure(fight.ada).weapon.attack_bonus == 2
    assert fight.owner.acts("attack", fight.ada, target=fight.brigand).reason is None


def test_an_edit_that_is_rolled_back_is_not_played_with(db):
    with transaction.atomic():
        WEAPONS.get(name="Longsword").delete()
        assert "Longsword" not in site_tables(BIND).tables["weapons"]
        transaction.set_rollback(True)

    assert "Longsword" in site_tables(BIND).tables["weapons"]


def test_each_duplicate_gets_a_name_of_its_own(editor):
    act(editor, "duplicate", "Javelin")
    act(editor, "duplicate", "Javelin")

    copies = WEAPONS.filter(name__startswith="Javelin (").values_list("name", "attack_bonus")
    assert set(copies) == {("Javelin (copy)", 2), ("Javelin (copy 2)", 2)}


def test_a_restart_leaves_edited_renamed_and_deleted_rows_as_they_are(editor):
    edit(editor, "Dagger", name="Dirk", weight=3)
    act(editor, "delete_selected", "Javelin", post="yes")
    before = list(WEAPONS.values())

    call_command("migrate", verbosity=0, skip_checks=True)

    assert list(WEAPONS.values()) == before
    assert not WEAPONS.filter(name__in=["Dagger", "Javelin"])


def test_restoring_puts_back_every_shipped_row_and_keeps_the_added_ones(editor):
    pike = WEAPONS.create(name="Pike").listed()
    edit(editor, "Dagger", name="Dirk", weight=3)
    act(editor, "delete_selected", "Javelin", post="yes")
    edit(editor, "Shortsword", name="Javelin")
    act(editor, "retire", "Longsword")

    assert "Name Dirk → Dagger" in words(editor.get(LIST + "restore/"))
    editor.post(LIST + "restore/")

    rows = {each.name: each.listed().row for each in WEAPONS.filter(retired=False)}
    assert rows == {**BIND.shipped["weapons"], "Pike": pike.row}


def test_an_upload_is_previewed_then_imported_with_history(editor, announced):
    file = SimpleUploadedFile("w.csv", b"Name,Weight\nPike,4\nDagger,0\nJavelin,1\n")

    preview = editor.post(LIST + "import/", {"file": file})
    assert "1 new, 1 changed, 1 unchanged" in words(preview)
    assert not WEAPONS.filter(name="Pike")

    assert "Imported 2 rows." in words(agree(editor, LIST + "import/", preview))
    assert WEAPONS.get(name="Pike").weight == 4
    assert "Imported: Weight -1 → 0" in words(editor.get(page_of("Dagger") + "history/"))
    assert announced == ["bind"]


def test_what_differs_from_the_preview_is_previewed_again_and_not_imported(editor):
    preview = editor.post(LIST + "import/", {"cells": "Name\tWeight\nDagger\t0"})
    WEAPONS.filter(name="Dagger").update(weight=5)

    assert "changed since that preview" in words(agree(editor, LIST + "import/", preview))
    assert WEAPONS.get(name="Dagger").weight == 5


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_every_tables_export_imports_again_unchanged(editor, extension):
    act(editor, "retire", "Dagger")
    for model in TABLE_MODELS:
        url = f"/admin/rules/{model._meta.model_name}/"
        file = SimpleUploadedFile("table", editor.get(f"{url}export.{extension}").content)

        preview = words(editor.post(url + "import/", {"file": file}))

        assert f"0 new, 0 changed, {model.objects.count()} unchanged" in preview
        assert "is left out." not in preview


@pytest.mark.parametrize("meanwhile", ["added", "deleted"])
def test_edits_in_the_list_go_to_their_own_rows_whatever_others_have_done(editor, meanwhile):
    opened = fields_of(editor.get(LIST), "#changelist-form")
    cell = next(
        key
        for key, value in opened.items()
        if key.endswith("-id") and value == str(WEAPONS.get(name="Dagger").pk)
    )[:-2]
    before = dict(WEAPONS.values_list("name", "damage_bonus"))
    if meanwhile == "added":
        WEAPONS.create(name="Aardvark", damage_bonus=before.setdefault("Aardvark", 3))
    else:
        del before[(first := WEAPONS.order_by("name").first()).name]
        first.delete()

    typo = editor.post(LIST, opened | {f"{cell}damage_bonus": "7", f"{cell}die": "1d", "_save": "Save"})
    (row,) = (
        each for each in LexborHTMLParser(typo.content).css("#result_list tr") if 'value="1d"' in each.html
    )
    assert row.css_first("th").text() == "Dagger"
    mended = {
        key: "1d6" if value == "1d" else value for key, value in fields_of(typo, "#changelist-form").items()
    }
    editor.post(LIST, mended | {"_save": "Save"})

    assert dict(WEAPONS.values_list("name", "damage_bonus")) == before | {"Dagger": 7}
