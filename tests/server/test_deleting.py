import sqlite3
from contextlib import closing

from tabletop.storage import database
from tests.support.cluster import eventually


def test_a_deleted_campaign_is_gone_at_once_and_cleared_away_even_after_a_kill(own_site):
    gm, other = own_site.new_table(), own_site.new_table()
    key = gm.table.split("/")[2]
    for _ in range(150):
        gm.does("say", text="word " * 390)
    gm.does("configure", name="Doomed")
    embedded = not own_site.env.get("DATABASE_URL")
    [(pages,)] = own_site.rows("PRAGMA page_count") if embedded else [(0,)]

    assert gm.request("POST", f"{gm.table}delete/", {"name": "Doomed"}).status == 302

    assert gm.closed_with() == 4403
    assert gm.request("GET", gm.invite).status == 410
    assert "Doomed" not in gm.get("/")
    own_site.restart()
    eventually(lambda: not own_site.rows(f"SELECT 1 FROM campaigns_campaign WHERE id = '{key}'"))
    assert not own_site.rows(f"SELECT 1 FROM campaigns_entry WHERE campaign_id = '{key}'")
    other.tab().does("say", text="Still here")
    if embedded:
        assert own_site.rows("PRAGMA page_count")[0][0] < pages - 200


def test_an_older_database_becomes_one_that_can_shrink(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / database.NAME)) as old:
        old.executescript("PRAGMA journal_mode = WAL; CREATE TABLE kept AS SELECT 7 AS number")

    database.make_shrinkable(path)

    with closing(sqlite3.connect(path)) as new:
        assert new.execute("SELECT * FROM kept, pragma_auto_vacuum").fetchall() == [(7, 2)]
