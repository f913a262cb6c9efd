import json
from pathlib import Path

import pytest

from rules.engine.scenario import Scenario, differences, replay
from rules.systems import system_for

FILES = sorted(Path(__file__).parent.glob("examples/*.json")) + sorted(
    Path(__file__).parent.glob("scenarios/*.json")
)
CASES = [
    pytest.param(written, id=f"{path.stem}: {written['title']}")
    for path in FILES
    for written in json.loads(path.read_bytes())
]


@pytest.mark.parametrize("written", CASES)
def test_a_scenario_ends_as_it_expects(written):
    scenario = Scenario.model_validate(written)

    output = replay(scenario.under(system_for(scenario.system)), scenario).output

    assert scenario.expect
    assert list(differences(scenario.expect, output)) == []
