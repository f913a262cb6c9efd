import pytest
from playwright.sync_api import sync_playwright

from tests.support.browsers import Crowd, launch

NO_METER = """{
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) { if (!text.includes('"name":"meter"')) send.call(this, text); };
}"""


# Playwright keeps an event loop running, under which the ORM refuses to work. So it lasts one module only.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright, "chromium-headless-shell")  # which draws no windows, so is quicker
        yield chromium
        chromium.close()


@pytest.fixture
def crowd(browser, server, request):
    """Things move only in a module that sets `MOTION`: the frames are slow to paint, and each click waits for them.

    The meter is asked for only in one that sets `METER`, since each figure takes 400 fights.
    """
    motion = "no-preference" if getattr(request.module, "MOTION", False) else "reduce"
    script = "" if getattr(request.module, "METER", False) else NO_METER
    people = Crowd(browser, server, script, reduced_motion=motion)
    yield people
    people.close()
    assert people.errors == []
