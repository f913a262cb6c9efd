import json
from random import Random
from types import SimpleNamespace

import pytest

from tabletop.campaigns import edits


def changed(value, rng):
    if isinstance(value, dict):
        kept = {key: changed(each, rng) if rng.random() < 0.3 else each for key, each in value.items()}
        return {key: each for key, each in kept.items() if rng.random() < 0.97} | {str(rng.random()): None}
    if isinstance(value, str):
        return "\n".join(map(str, changed(value.split("\n"), rng)))
    if isinstance(value, list):
        value = list(value)
        for _ in range(rng.randrange(4)):
            start = rng.randrange(len(value) + 1)
            value[start : start + rng.choice([0, 1, 2, 70])] = [[rng.randrange(3)]] * rng.randrange(3)
        return value
    return rng.random()


@pytest.mark.parametrize(
    "old",
    [
        [[number % 7, 0.5] for number in range(400)],
        {str(number): {"seen": list(range(9)), "hp": number} for number in range(200)},
        "\n".join(f"Line {number}" for number in range(400)),
    ],
    ids=["list", "dict", "text"],
)
def test_any_change_to_a_large_value_can_be_taken_back_and_put_back(old):
    rng, shortened = Random(0), 0
    for _ in range(60):
        before, after = {"value": old}, {"value": changed(old, rng)}
        stored = json.loads(json.dumps(edits.shortened(before, after, frozenset())))
        shortened += len(stored) == 3

        assert edits.in_full(stored, SimpleNamespace(**after), undone=True) == (after, before)
        assert edits.in_full(stored, SimpleNamespace(**before), undone=False) == (before, after)
    assert shortened > 30


def test_an_edit_holds_only_for_a_value_equal_to_the_one_that_it_made():
    old = [[number, 0] for number in range(400)]
    stored = edits.shortened({"value": old}, {"value": old[1:]}, frozenset())

    def holds(value):
        return edits.in_full(stored, SimpleNamespace(value=value), undone=True)[0] == {"value": value}

    assert holds([[float(number), -0.0] for number in range(1, 400)])
    assert not holds([*old[1:-1], [399, 1]])
