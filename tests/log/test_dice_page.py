from collections import Counter
from random import Random

import pytest
from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from tabletop.log.fairness import Throws, chance_of_straying, chi_squared_tail
from tests.support.table import text_of


def page(person):
    response = person.client.get(f"/t/{person.table.id}/dice/")
    assert response.status_code == 200
    return response.text


def records(person):
    """Each section's heading, then its verdict and what its charts say."""
    return {
        text_of(section.css_first("h2").html): (
            section.css_first(".finding b").text(),
            *(chart.attributes["aria-label"].rpartition(". ")[2] for chart in section.css("svg[role=img]")),
        )
        for section in LexborHTMLParser(page(person)).css("section")
    }


def test_each_seats_faces_are_counted_with_a_verdict(table, dice):
    dice(*[1, 2, 3, 4, 5, 6] * 10, *[6] * 60, 4)
    table.owner.does("roll", text="30d6")
    table.owner.does("roll", text="30d6")
    table.other_player.does("roll", text="30d6")
    table.other_player.does("roll", text="30d6")
    table.gm.does("roll", text="d4")

    shown = records(table.owner)

    assert list(shown) == ["Everyone 121 dice", "Gwen 1 die", "Mo 60 dice", "Jo 60 dice"]
    assert shown["Gwen 1 die"] == ("Too few rolls to tell.", "1: 0; 2: 0; 3: 0; 4: 1.")
    assert shown["Mo 60 dice"] == ("These look fair.", "1: 10; 2: 10; 3: 10; 4: 10; 5: 10; 6: 10.")
    assert shown["Jo 60 dice"] == ("These do not look fair.", "1: 0; 2: 0; 3: 0; 4: 0; 5: 0; 6: 60.")


def test_secret_rolls_real_dice_and_a_hidden_npcs_rolls_are_left_out_for_everyone(table):
    before = page(table.owner)
    table.gm.does("configure", real_dice=True)

    table.owner.does("roll", text="d6", privacy="gm")
    table.owner.does("roll", text="d6", privacy="blind")
    table.owner.does("roll", text="d6", faces=[6])
    table.gm.does("act", action="check", actor=table.add("Lurker", hidden=True))

    assert "Nobody has rolled in public yet" in before
    assert page(table.owner) == page(table.gm) == before


def test_an_undone_roll_still_counts_and_so_do_those_of_a_seat_that_has_left(table):
    table.owner.does("act", action="check", actor=table.add("Ada", table.owner))
    table.gm.does("undo")
    table.gm.does("remove_seat", seat=table.owner.id)

    assert list(records(table.gm)) == ["Those who have left 2 dice"]


def test_a_large_die_is_drawn_in_groups_and_many_sizes_are_not_all_drawn(table, dice):
    dice(5, 100)
    table.owner.does("roll", text="2d% + " + " + ".join(f"d{sides}" for sides in range(1, 10)))

    ((_, hundred, *others),) = records(table.owner).values()

    assert hundred.startswith("1 to 5: 1; 6 to 10: 0")
    assert hundred.endswith("96 to 100: 1.")
    assert len(others) == 7
    assert "counted and not drawn: 2" in page(table.owner)


def test_the_page_needs_a_seat_and_is_in_the_help(table):
    assert Client().get(f"/t/{table.id}/dice/").status_code == 403
    assert f'href="/t/{table.id}/dice/"' in table.owner.opens("help")


@pytest.mark.parametrize(
    ("statistic", "freedom", "chance"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (11.070, 5, 0.05), (36.191, 19, 0.01), (124.342, 100, 0.05)],
)
def test_the_chi_squared_tail_matches_the_usual_table(statistic, freedom, chance):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(chance, rel=1e-3)


@pytest.mark.parametrize("sides", [1, 6, 21, 37, 100, 10_000])
def test_every_face_falls_in_the_group_that_expects_it(sides):
    groups = Throws(sides, dict.fromkeys(range(1, sides + 1), 1)).groups()

    assert [each.thrown for each in groups] == pytest.approx([each.expected for each in groups])


def test_fair_dice_stray_about_as_often_as_the_verdict_says():
    rng = Random(1)

    def thrown(sides, number):
        return Throws(sides, Counter(rng.choices(range(1, sides + 1), k=number)))

    chances = [chance_of_straying([thrown(6, 90), thrown(20, 45), thrown(37, 200)]) for _ in range(2000)]

    assert sum(chance < 0.01 for chance in chances) / 2000 == pytest.approx(0.01, abs=0.006)
    assert sum(chance < 0.5 for chance in chances) / 2000 == pytest.approx(0.5, abs=0.04)
