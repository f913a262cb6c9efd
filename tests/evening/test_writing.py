import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from tabletop.table.evening.merging import merge
from tabletop.table.evening.prose import render

LINES = st.lists(st.sampled_from(["", "a", "b", "c", "d", "e", "f"]), max_size=8).map("\n".join)


@settings(derandomize=True, deadline=None)
@given(LINES, LINES, LINES)
def test_a_merge_loses_no_line_that_either_writer_added(was, stored, written):
    added = {*stored.split("\n"), *written.split("\n")} - set(was.split("\n"))

    assert added <= set(merge(was, stored, written).text.split("\n"))


@settings(derandomize=True, deadline=None)
@given(LINES, LINES)
def test_saving_an_untouched_text_keeps_the_other_writers(was, stored):
    assert merge(was, stored, was) == (stored, False)


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[click](javascript:alert(1))",
        "[click](data:image/png;base64,AAAA)",
        "![spy](https://example.org/pixel.png)",
        "![other](picture-2)",
        '<button data-command=\'{"type":"undo"}\'>Press</button>',
        '```" hx-get="/\nx\n```',
        "| a |\n|--:|\n| b |",
    ],
)
def test_markdown_cannot_run_fetch_or_restyle_anything(text):
    elements = LexborHTMLParser(render(text, ("/own.webp",))).css("body *")

    assert not {each.tag for each in elements} & {"script", "img", "button"}
    assert {name for each in elements for name in each.attributes} <= {"tabindex", "rel", "target"}


def test_markdown_keeps_its_ordinary_forms():
    html = render(
        "# Toll\n\n**Pay** <b> [here](https://example.org)\n\n![The map](picture-1)", ("/own.webp",)
    )

    assert '<h3 class="h1">Toll</h3>' in html
    assert "<strong>Pay</strong> &lt;b&gt;" in html
    assert 'href="https://example.org"' in html
    assert '<img src="/own.webp" alt="The map">' in html
