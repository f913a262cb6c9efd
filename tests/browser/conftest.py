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
def crowd(browser, server):
    people = Crowd(browser, server)
    yield people
    people.close()
    assert people.errors == []
