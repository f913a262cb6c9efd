import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import LineString

from encounters.maps.geometry import cells, squares
from encounters.maps.geometry.grids import Grid
from encounters.maps.geometry.line_of_sight import THICKET, clear, fan
from encounters.maps.geometry.measuring import Field, Figure
from encounters.maps.geometry.plane import segments, snap
from encounters.maps.geometry.walking import Floor

seeded = settings(derandomize=True, max_examples=60, deadline=None)
# Half squares make lines that run exactly through corners and along walls, which is where geometry slips.
half = st.integers(0, 16).map(lambda halves: halves / 2)
middle = st.integers(0, 7).map(lambda square: square + 0.5)
some_walls = st.lists(st.tuples(half, half, half, half).filter(lambda w: w[:2] != w[2:]), max_size=40)
ROOM = segments([(1, 1, 4, 1), (4, 1, 4, 4), (4, 4, 1, 4), (1, 4, 1, 1)])
EVERYWHERE = np.ones((8, 8), dtype=bool)


def drawn(mask):
    return ["".join("#" if each else "." for each in row) for row in mask]


def slowly_clear(eye, target, walls):
    facing = [w for w in walls if (w[0] - eye[0]) * (w[3] - eye[1]) != (w[1] - eye[1]) * (w[2] - eye[0])]
    return eye == target or not any(
        LineString([eye, target]).intersects(LineString([w[:2], w[2:]])) for w in facing
    )


@seeded
@given(st.tuples(half, half), some_walls)
def test_sight_agrees_with_testing_every_line_against_every_wall(eye, walls):
    targets = squares.centres((8, 8))

    assert clear(eye, targets, segments(walls)).tolist() == [
        slowly_clear(eye, tuple(target), walls) for target in targets.tolist()
    ]


def seen_from(eye, walls):
    seen, patch = cells.no_cells((8, 8)), fan(eye, walls, 16).cells((8, 8))
    seen[patch.box] = patch.cells
    return seen


def test_nothing_shows_through_the_walls_or_corners_of_a_closed_room():
    seen = seen_from((2.5, 2.5), ROOM)

    assert seen[4:16, 4:16].all()
    assert seen.sum() == 12 * 12
    assert cells.with_walls(seen, cells.along(ROOM, (8, 8))).sum() == 14 * 14


@seeded
@given(middle, middle, some_walls)
def test_a_fan_never_holds_what_a_wall_hides(x, y, walls):
    targets = squares.centres((8, 8))

    assert not (
        fan((x, y), segments(walls), 16).holds(targets) > clear((x, y), targets, segments(walls))
    ).any()


@pytest.mark.parametrize("seed", range(6))
def test_among_thousands_of_walls_the_cells_seen_are_those_with_a_free_line(seed):
    rng = np.random.default_rng(seed)
    starts = rng.uniform(0, 60, (2000, 2))
    walls, eye = (
        np.hstack((starts, starts + rng.uniform(-0.4, 0.4, (2000, 2)))),
        tuple(rng.uniform(20, 40, 2)),
    )
    seen, patch = cells.no_cells((60, 60)), fan(eye, walls, 120).cells((60, 60))
    seen[patch.box] = patch.cells

    free = clear(eye, squares.centres(seen.shape) / cells.FINE, walls).reshape(seen.shape)

    assert not (seen > free).any()
    assert seen.sum() >= 0.995 * free.sum()


@pytest.mark.parametrize("length", [0.05, 0.2, 1])
@pytest.mark.parametrize("eye", [(30.5, 30.5), (0.5, 12.25), (59.5, 59.5)])
def test_a_thicket_hides_just_what_its_parts_do(eye, length):
    rng = np.random.default_rng(0)
    starts, targets = rng.uniform(0, 60, (3 * THICKET, 2)), rng.normal(eye, 8, (3000, 2))
    walls = np.hstack((starts, starts + rng.uniform(-length, length, starts.shape)))

    free = np.all([clear(eye, targets, part) for part in np.split(walls, 3)], axis=0)
    held = fan(eye, walls, 120).holds(targets)

    assert 0 < free.sum() < len(targets)
    assert (clear(eye, targets, walls) == free).all()
    assert not (held > free).any()
    assert held.sum() >= 0.99 * free.sum()


@seeded
@given(st.floats(2, 6), st.floats(2, 6))
def test_no_more_than_a_quarter_square_shows_behind_a_wall_at_any_slant(top, bottom):
    wall = segments([(top, -1, bottom, 9)])
    shown = cells.with_walls(seen_from((0.5, 4.5), wall), cells.along(wall, (8, 8)))
    corners = (np.argwhere(shown)[:, None, ::-1] + [(0, 0), (0, 1), (1, 0), (1, 1)]).reshape(
        -1, 2
    ) / cells.FINE

    behind = ((corners[:, 0] - top) * 10 - (corners[:, 1] + 1) * (bottom - top)) / np.hypot(10, bottom - top)

    assert 0 < behind.max() <= 0.255


@seeded
@given(st.lists(st.booleans(), min_size=96, max_size=96))
def test_cells_survive_being_stored(flags):
    mask = np.array(flags).reshape(8, 12)

    assert (cells.from_stored(cells.to_stored(mask), (2, 3)) == mask).all()


@seeded
@given(st.lists(st.booleans(), min_size=12, max_size=12))
def test_a_set_of_squares_survives_being_stored(flags):
    mask = np.array(flags).reshape(3, 4)

    assert (squares.from_runs(squares.to_runs(mask), (3, 4)) == mask).all()


def test_a_long_wall_is_cut_at_every_grid_line():
    pieces, _ = squares.cut_at_grid(segments([(0.5, 1, 3, 1), (0, 0, 2, 2)]), (4, 4))

    assert pieces.tolist() == [[0.5, 1, 1, 1], [1, 1, 2, 1], [2, 1, 3, 1], [0, 0, 1, 1], [1, 1, 2, 2]]


@pytest.mark.parametrize(
    ("size", "centre"), [(0.5, (3.5, 1.5)), (1, (3.5, 1.5)), (2, (3, 2)), (3, (3.5, 1.5))]
)
def test_a_token_snaps_onto_whole_squares(size, centre):
    assert snap((3.2, 1.9), size) == centre


def test_a_free_walk_is_a_straight_line():
    assert Floor(EVERYWHERE, segments([])).walk((0.5, 0.5), (3.5, 4.5)) == 5


def test_a_walk_goes_round_the_end_of_a_wall():
    floor = Floor(EVERYWHERE, segments([(1, 0, 1, 2)]))

    assert floor.walk((0.5, 0.5), (1.5, 0.5)) == 5


def test_there_is_no_way_out_of_a_closed_room_or_onto_its_wall():
    floor = Floor(EVERYWHERE, ROOM)

    assert floor.walk((3.5, 3.5), (4.5, 4.5)) is None
    assert floor.walk((3.5, 3.5), (3.99, 3.5)) is None
    assert np.isfinite(floor.lengths((2.5, 2.5), 20)).sum() == 9


@seeded
@given(st.tuples(middle, middle), some_walls.map(lambda walls: walls[:6]))
def test_every_square_that_can_be_reached_has_a_free_line_from_a_nearer_one(start, walls):
    lengths = Floor(EVERYWHERE, segments(walls)).lengths(start, 12)
    reached = {(x + 0.5, y + 0.5): lengths[y, x] for y, x in np.argwhere(np.isfinite(lengths)).tolist()}

    for spot in reached.keys() - {start}:
        assert any(
            length + math.dist(other, spot) <= reached[spot] + 1e-9 and slowly_clear(other, spot, walls)
            for other, length in reached.items()
            if other != spot
        )


def test_reachable_squares_do_not_depend_on_unknown_ground():
    known = EVERYWHERE.copy()
    known[:6, 3:5] = False

    bare = Floor(known, segments([])).lengths((1.5, 1.5), 15)
    walled = Floor(known, segments([(4, 0, 4, 5)])).lengths((1.5, 1.5), 15)

    assert (bare == walled).all()
    assert np.isinf(bare[~known]).all()
    assert bare[1, 6] > 10


def field(walls=(), scale=1, **figures):
    return Field({name: Figure(at) for name, at in figures.items()}, segments(walls), scale, Grid((8, 8)))


def test_distance_is_in_the_scenes_units():
    assert field(scale=2, ada=(0.5, 0.5), wolf=(3.5, 4.5)).ground("ada", "wolf").distance == 10


def test_reach_takes_in_diagonals_but_not_the_far_side_of_a_wall():
    scene = field([(1, 0, 1, 3)], ada=(1.5, 1.5), corner=(2.5, 2.5), far=(3.5, 1.5), walled=(0.5, 1.5))

    assert scene.ground("ada", None).in_reach == ("corner",)


def test_a_large_figure_is_in_reach_at_its_edge():
    scene = Field({"ada": Figure((0.5, 0.5)), "ogre": Figure((2.5, 1.5), 3)}, segments([]), 1, Grid((8, 8)))

    assert scene.ground("ada", None).in_reach == ("ogre",)


def test_the_figure_behind_is_the_next_on_the_line_unless_a_wall_comes_first():
    cast = {"ada": (0.5, 0.5), "wolf": (2.5, 0.5), "aside": (3.5, 1.5), "far": (7.5, 0.5), "bo": (5.5, 0.5)}

    assert field(**cast).ground("ada", "wolf").behind == "bo"
    assert field([(4, 0, 4, 1)], **cast).ground("ada", "wolf").behind is None


def test_a_wall_shelters_from_a_blast():
    scene = field([(5, 0, 5, 3)], ada=(0.5, 0.5), wolf=(4.5, 0.5), bo=(4.5, 1.5), safe=(5.5, 0.5))

    assert scene.ground("ada", "wolf").around == (("wolf", 0), ("bo", 1), ("ada", 4))


@pytest.mark.parametrize(
    ("walls", "others", "distance", "end"),
    [([], {}, 3, 4.5), ([(3, 0, 3, 1)], {}, 3, 2.5), ([], {"bo": (4.5, 0.5)}, 5, 3.5), ([], {}, 30, 7.5)],
)
def test_a_push_goes_straight_back_until_something_stops_it(walls, others, distance, end):
    scene = field(walls, ada=(0.5, 0.5), wolf=(1.5, 0.5), **others)

    assert scene.pushed("wolf", "ada", distance) == (end, 0.5)
