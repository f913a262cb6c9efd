import pytest

from tests.support.table import Table


@pytest.fixture
def table(db):
    """A Freeform table on the pool design. Ada is the owner's, with Might 4 and so 6 Health."""
    table = Table("freeform")
    table.gm.does("restart_design", start="pool")
    table.ada = table.add("Ada", table.owner, values={"Might": 4, "Sway": 2, "Calling": "Smith"})
    return table
