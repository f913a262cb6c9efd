import pytest
from playwright.sync_api import sync_playwright

from tests.support.browsers import Crowd, launch


# Playwright keeps an event loop running, under which the ORM refuses to work. So it lasts one module only.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright, "chromium-headless-shell")  # which draws no windows, so is quicker
        yield chromium
        chromium.close()


@pytest.fixture
def crowd(browser, server, request):
    """Things move only in a module that sets `MOTION`: the frames are slow to paint, and each click waits for them."""
    motion = "no-preference" if getattr(request.module, "MOTION", False) else "reduce"
    people = Crowd(browser, server, reduced_motion=motion)
    yield people
    people.close()
    assert people.errors == []
