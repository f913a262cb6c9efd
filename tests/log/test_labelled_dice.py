from selectolax.lexbor import LexborHTMLParser

from tabletop.campaigns.cards import line_text
from tabletop.campaigns.models import Entry
from tests.support.designs import redesign
from tests.support.table import Table, text_of


def groups(html):
    """Each group's text, with its look."""
    return {text_of(each.html): each.attributes["class"] for each in LexborHTMLParser(html).css(".labelled")}


def test_each_label_has_its_dice_and_a_look_of_its_own(sample, dice):
    dice(2, 5, 3, 1, 4)
    sample.owner.does("roll", text="2d6kh1[skill] + 1d6[<b>] + 1d6 + 1d6[skill]")

    found = groups(list(sample.owner.cards.values())[-1])
    assert [each.replace("d6 ", "") for each in found] == ["skill 2 dropped 5 4", "<b> 3"]
    assert len(set(found.values())) == 2
    (line,) = Entry.objects.latest("id").card["lines"]
    assert line_text(line).endswith("(skill: [2 dropped][5][4]) (<b>: [3]) [1] = 13")


def test_the_dice_to_push_look_as_they_do_on_the_card(db, dice):
    table = Table("freeform")
    redesign(table, "pool")
    ada = table.add("Ada", table.owner, values={"might": 3, "brawl": 1})
    dice(1, 6, 3, 2)
    table.owner.acts("check", ada, attributes="might", skills="brawl")

    asked = groups(table.owner.panels["questions"])
    assert list(asked) == ["attribute 6 pass 3", "skill 2"]
    assert list(asked.values()) == list(groups(list(table.owner.cards.values())[-1]).values())

    dice(6)
    table.owner.answers("yes", picked=[2])
    assert "attribute 1 6 3 skill 6 = 2" in table.owner.log[-1]
