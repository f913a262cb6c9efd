import pytest
from selectolax.lexbor import LexborHTMLParser

from rules.systems import KEYS


def test_every_link_from_a_rules_page_onwards_leads_to_a_page_and_a_heading_that_exist(client, db):
    pages, links = {}, [f"/rules/{key}/" for key in KEYS]
    for link in links:
        path, _, heading = link.partition("#")
        if path not in pages:
            response = client.get(path)
            assert response.status_code == 200, link
            pages[path] = LexborHTMLParser(response.text)
            found = (each.attributes["href"] for each in pages[path].css("article a[href]"))
            links += [path * each.startswith("#") + each for each in found if "://" not in each]
        assert not heading or pages[path].css_first(f'[id="{heading}"]'), link

    assert "/manual/effects/" in pages


@pytest.mark.parametrize("address", ["/rules/chess/", "/manual/../README/", "/manual/screenshots/table.png/"])
def test_nothing_else_is_served(client, db, address):
    assert client.get(address).status_code == 404
