from playwright.sync_api import expect


def test_the_gm_drags_the_last_in_the_order_to_the_top_and_players_cannot(crowd):
    gm = crowd.gm("freeform")
    mo = crowd.join("Mo", play=False)
    rows, theirs = (page.get_by_role("list", name="Turn order").get_by_role("listitem") for page in (gm, mo))
    row = gm.locator(f"#{theirs.last.get_attribute('id')}")
    name = row.locator(".name").inner_text()

    row.locator("[data-grip]").drag_to(rows.first, target_position={"x": 20, "y": 2})

    expect(theirs.first).to_contain_text(name)
    expect(theirs.first.locator("[data-grip]")).to_be_hidden()
