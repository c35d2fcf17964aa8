import numpy as np
import pytest
from scipy import ndimage
from support import generated_walls, refused, result, run, same, scene, write

SIZES = [(3, 3), (4, 4), (3, 12), (5, 5), (9, 9), (16, 11), (20, 20), (31, 17)]


@pytest.mark.parametrize("kind", ["maze", "rooms"])
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_border_is_closed_and_every_open_cell_can_be_reached(kind, size):
    for seed in range(4):
        walls = generated_walls(kind, size, seed)
        assert walls.shape == size[::-1]
        assert walls[[0, -1]].all()
        assert walls[:, [0, -1]].all()
        assert not walls[np.ix_([1, -2], [1, -2])].any()
        assert ndimage.label(~walls)[1] == 1


def test_a_maze_has_one_way_between_any_two_cells():
    for size in (21, 15), (20, 14):
        cells = ~generated_walls("maze", size, 5)
        assert (cells[1:] & cells[:-1]).sum() + (cells[:, 1:] & cells[:, :-1]).sum() == cells.sum() - 1


def test_rooms_are_wide_and_have_walls_between_them():
    cells = ~generated_walls("rooms", (31, 31), 1)
    rooms = ndimage.binary_opening(cells, np.ones((3, 3)))
    assert ndimage.label(rooms)[1] >= 9
    assert (cells & ~rooms).sum() == ndimage.label(rooms)[1] - 1


@pytest.mark.parametrize("kind", ["maze", "rooms"])
def test_the_seed_decides(kind):
    assert len({generated_walls(kind, (21, 21), seed).tobytes() for seed in range(12)}) == 12
    assert same(generated_walls(kind, (21, 21), 3), generated_walls(kind, (21, 21), 3))


@pytest.mark.parametrize("given, words", [
    ({"generate": "cave", "size": [9, 9]}, "maze or rooms"), ({"generate": "maze"}, "/map/size"),
    ({"generate": "maze", "size": [2, 9]}, "/map/size/0"), ({"generate": "maze", "size": [9, 4097]}, "4096"),
    ({"size": [9, 9]}, "/map/generate"), ({"generate": "maze", "size": [9, 9], "seed": 1}, "seed"),
])
def test_a_bad_request_is_refused_with_its_cause(given, words):
    assert words in refused("check", scene(map=given))


@pytest.mark.parametrize("setting, key", [("seed=2", "seed"), ("map.generate=rooms", "map.generate")])
def test_a_failure_is_put_down_to_the_setting(setting, key):
    write("scenes/a.json", {"map": {"generate": "maze", "size": [11, 11]},
                            "player": {"x": 1.5, "y": 1.5, "heading": 45}, "resolution": [64, 48]})
    run("test", "--update")
    assert [cause.get("key") for cause in result("test", "--set", setting, status=1)["cases"][0]["causes"]] == [key]
