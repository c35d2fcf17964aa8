"""Custom properties of Tiled set the keys of a scene, each according to its type."""

import json
from pathlib import Path

import pytest
from support import imported, refused, rendered, run, same, save, write
from tiled_maps import FILLING, FULL, PLAYER, TILES, WALLS, cell, layer, objects, properties, seen, tmj, tmx, with_tiles


@pytest.mark.parametrize("given, entry", [
    ({"height": 0.5}, {"wall": "tile2", "height": 0.5}),
    ({"see_through": True}, {"wall": "tile2", "floor": "tile3", "see_through": True}),
    ({"Door": True, "open": "0.25", "frame": 4}, {"floor": "tile3", "door": "tile2", "open": 0.25, "frame": "tile4"}),
    ({"floor_height": 0.3, "ceiling_height": 0.8},
     {"floor": "tile3", "floor_height": 0.3, "ceiling_height": 0.8, "riser": "tile2"}),
    ({"solids": '[{"circle": [0.5, 0.5, 0.2]}]'},
     {"floor": "tile3", "riser": "tile2", "solids": [{"circle": [0.5, 0.5, 0.2]}]}),
    ({"wall": False, "light": {"radius": 3, "color": "#804020"}},
     {"floor": "tile3", "light": {"color": "#804020", "radius": 3}}),
    ({"wall": "sheet.png"}, "image1"),
])
def test_properties_set_legend_keys(given, entry):
    scene, notes = imported(tmj(layer(), layer("floor", FULL), objects(PLAYER),
                                tilesets=with_tiles({"id": 1, "properties": properties(**given, hit_points=3)})))
    assert cell(scene, 3, 1) == entry
    assert cell(scene, 0, 0) == "tile1"
    assert notes.count("warning") == 1
    assert '"hit_points"' in notes


def test_properties_of_layers_and_rectangles_reach_their_cells():
    pit = {"x": 8, "y": 8, "width": 8, "height": 8, "properties": properties(floor_height=-0.5)}
    scene, _ = imported(tmj(layer(properties=properties(height=2)), objects(PLAYER, pit)))
    assert [cell(scene, x, 1) for x in range(3)] == [{"wall": "tile1", "height": 2}, {"floor_height": -0.5}, {}]


def with_layer_properties(text):
    level = tmx(f'<properties>{text}</properties><data encoding="csv">{",".join(map(str, WALLS))}</data>')
    done = run("import", level, "-o", "out/level.json", "--force")
    return list(json.loads(Path("out/level.json").read_text())["legend"].values()), done.stderr


def test_a_layer_in_xml_keeps_its_properties():
    entries, _ = with_layer_properties('<property name="height" type="float" value="0.3"/>')
    assert [entry["height"] for entry in entries] == [0.3, 0.3]


def test_a_property_may_be_a_list_of_classes():
    item = ('<item type="class" propertytype="Solid">'
            '<properties><property name="box" value="[0, 0, 1, 0.5]"/></properties></item>')
    entries, _ = with_layer_properties(f'<property name="solids" type="list">{item}</property>')
    solids = {"name": "solids", "type": "list",
              "value": [{"type": "class", "propertytype": "Solid", "value": {"box": "[0, 0, 1, 0.5]"}}]}
    run("import", tmj(layer(properties=[solids]), objects(PLAYER)), "-o", "twin.json")
    entries += json.loads(Path("twin.json").read_text())["legend"].values()
    assert [entry["solids"] for entry in entries] == [[{"box": [0, 0, 1, 0.5]}]] * 4


def test_a_property_may_name_an_xpm_file():
    write("red.xpm", '/* XPM */ static char* red[] = {"1 1 1 1", ". c #ff0000", "."};')
    assert "left out" not in with_layer_properties('<property name="wall" type="file" value="red.xpm"/>')[1]
    assert (rendered("out/level.json", *FILLING) == [255, 0, 0]).all()


def typed(name, kind, value, of_class=None):
    return {"name": name, "type": kind, "value": value, **({"propertytype": of_class} if of_class else {})}


def with_tile(*given, **members):
    """The entry of tile 2, which the player faces, and the warnings."""
    scene, notes = imported(
        tmj(layer(), objects(PLAYER), tilesets=with_tiles({"id": 1, "properties": given, **members})))
    return cell(scene, 3, 1), notes


def project(name="game.tiled-project", **classes):
    types = [{"type": "class", "name": key, "members": members} for key, members in classes.items()]
    return write(name, json.dumps({"propertyTypes": types}).replace("propertytype", "propertyType"))


LOW = typed("height", "float", 0.3)
LOW_WALL = {"wall": "tile2", "height": 0.3}


@pytest.mark.parametrize("kind, color", [("color", "#c0ff8060"), ("string", "#60c0ff80")])
def test_only_the_type_color_has_alpha_first(kind, color):
    assert with_tile(typed("wall", kind, "#60c0ff80"))[0] == color
    assert with_layer_properties(f'<property name="wall" type="{kind}" value="#60c0ff80"/>')[0] == [color]
    old = with_tiles(tileproperties={"1": {"wall": "#60c0ff80"}}, tilepropertytypes={"1": {"wall": kind}})
    assert cell(imported(tmj(layer(), tilesets=old))[0], 3, 1) == color


def test_a_colour_in_a_class_of_unknown_types_has_alpha_first():
    assert with_tile(typed("light", "class", {"radius": 3, "color": "#ff804020"}))[0]["light"]["color"] == "#804020"


def test_a_reference_to_an_object_makes_no_door():
    switch = {"x": 8, "y": 8, "width": 8, "height": 8, "properties": [typed("door", "object", 3)]}
    scene, notes = imported(tmj(layer(), objects(PLAYER, switch)))
    assert cell(scene, 1, 1) == {}
    assert '"door", which refers to an object' in notes


@pytest.mark.parametrize("kind, value", [("file", "art/own.png"), ("int", 3)])
def test_files_and_tile_ids_are_textures_inside_classes_and_lists(kind, value):
    save("art/own.png", TILES[2])
    sides = ["north", "east", "south", "west"]
    members = "".join(f'<property name="{side}" type="{kind}" value="{value}"/>' for side in sides)
    with_layer_properties(f'<property name="wall" type="class"><properties>{members}</properties></property>')
    assert same(rendered("out/level.json", *FILLING), TILES[2])
    for given in (typed("wall", "class", dict.fromkeys(sides, value)),
                  typed("solids", "list", [{"type": "class", "value": {"wall": value}}]),
                  typed("solids", "string", json.dumps([{"wall": value}]))):
        assert "left out" not in with_tile(given)[1]
        assert same(seen("level.tmj"), TILES[2])


@pytest.mark.parametrize("unset", [
    typed("light", "class", {}), typed("floor", "int", 0), typed("floor", "file", "."), typed("floor", "color", ""),
    typed("solids", "list", []), typed("wall", "class", {"north": 0, "east": ".", "south": False}),
])
def test_the_default_of_a_type_means_not_set(unset):
    entry, notes = with_tile(LOW, unset)
    assert entry == LOW_WALL
    assert "warning" not in notes


def test_an_empty_class_in_xml_is_not_set():
    entries, _ = with_layer_properties('<property name="height" value="0.3"/><property name="light" type="class"/>')
    assert entries[1] == LOW_WALL


@pytest.mark.parametrize("bad, words", [
    (typed("ceiling_height", "string", "tall"), '"tall"'), (typed("floor", "file", "gone.png"), "gone.png"),
    (typed("floor", "int", 99), "outside"), (typed("solids", "string", "[{"), "its text"),
    (typed("light", "class", {"flicker": 2, "radius": 3}), "flicker"), (typed("open", "float", 0.5), "door"),
])
def test_a_bad_value_costs_that_one_property(bad, words):
    entry, notes = with_tile(LOW, bad)
    assert entry == LOW_WALL
    assert f'left out the custom property "{bad["name"]}" of cells with tile 2' in notes
    assert words in notes


def test_properties_that_need_each_other_outlive_a_bad_one():
    entry, _ = with_tile(*properties(floor_height=1.5, ceiling_height=2.5, light="bright"))
    assert entry == {"floor_height": 1.5, "ceiling_height": 2.5, "riser": "tile2"}


def test_a_bad_value_of_an_object_costs_that_one_property():
    lamp = {"gid": 3, "x": 8, "y": 16, "properties": properties(z=0.25, glow="dimly")}
    scene, notes = imported(tmj(layer(), objects({**PLAYER, "properties": properties(z=7, pitch=10)}, lamp)))
    assert scene["player"] == {"x": 2.5, "y": 1.5, "heading": 0, "pitch": 10}
    assert scene["sprites"] == [{"texture": "tile3", "x": 1.5, "y": 1.5, "width": 1, "height": 1, "z": 0.25}]
    assert notes.count("warning") == 2


def test_the_camera_leaves_a_cell_that_is_too_low_for_it():
    crawlway = {"x": 16, "y": 8, "width": 8, "height": 8, "properties": properties(ceiling_height=0.2)}
    scene, _ = imported(tmj(layer(), objects(PLAYER, crawlway)))
    assert cell(scene, 2, 1) == {"ceiling_height": 0.2}
    assert scene["player"]["x"] == 1.5


def test_each_layer_of_a_role_keeps_its_properties_to_itself():
    low = layer("low", [0] * 5 + [1] + [0] * 6, properties=[LOW])
    scene, _ = imported(tmj(layer(), low), "--walls", "walls", "--walls", "low")
    assert [cell(scene, x, 1) for x in range(2)] == ["tile1", {"wall": "tile1", "height": 0.3}]


def test_the_properties_of_a_tileset_are_the_defaults_of_its_tiles():
    scene, _ = imported(tmj(layer(), tilesets=with_tiles({"id": 1, "properties": [LOW]},
                                                         properties=properties(height=2))))
    assert (cell(scene, 0, 0), cell(scene, 3, 1)) == ({"wall": "tile1", "height": 2}, LOW_WALL)


@pytest.mark.parametrize("key", ["type", "class"])
def test_a_class_has_its_defaults_from_the_project_or_gets_a_warning(key):
    Path(".git").mkdir()
    entry, notes = with_tile(**{key: "Low"})
    assert entry == "tile2"
    assert 'the class "Low" may have defaults, but no .tiled-project was found' in notes
    project(Low=[LOW])
    entry, notes = with_tile(**{key: "Low"})
    assert entry == LOW_WALL
    assert "warning" not in notes
    assert with_tile(typed("height", "float", 2), **{key: "Low"})[0]["height"] == 2


def test_the_nearest_project_counts_unless_one_is_named(monkeypatch):
    far = project(Low=[LOW]).resolve()
    project("game/near.tiled-project", Low=[typed("height", "float", 0.5)])
    Path("game/maps").mkdir()
    monkeypatch.chdir("game/maps")
    level = tmj(layer(**{"class": "Low"}))
    assert cell(imported(level)[0], 3, 1)["height"] == 0.5
    assert cell(imported(level, "--project", far)[0], 3, 1) == LOW_WALL
    assert "gone.tiled-project" in refused("import", level, "--project", "gone.tiled-project", "-o", "scene.json")
    project("../other.tiled-project")
    scene, notes = imported(level)
    assert cell(scene, 3, 1) == "tile2"
    assert "several Tiled projects" in notes


def test_members_have_the_defaults_and_the_types_of_their_class():
    save("project/art/own.png", TILES[2])
    light = [typed("radius", "float", 3), typed("color", "string", "#ffffff"), typed("intensity", "float", 1)]
    named = project("project/p.tiled-project", Light=light,
                    Torch=[typed("light", "class", {"intensity": 4}, "Light"), typed("wall", "file", "art/own.png")])
    tile = {"id": 1, "type": "Torch", "properties": [typed("light", "class", {"color": "#ff8040ff"}, "Light")]}
    scene, _ = imported(tmj(layer(), tilesets=with_tiles(tile)), "--project", named)
    assert cell(scene, 3, 1)["light"] == {"radius": 3, "color": "#ff8040ff", "intensity": 4}
    assert scene["textures"][cell(scene, 3, 1)["wall"]] == {"file": "../project/art/own.png"}


def test_the_class_of_a_tile_object_wins_over_that_of_its_tile():
    project(Lamp=[typed("glow", "bool", True)], Barrel=[typed("solid", "bool", True)])
    things = objects({"gid": 3, "x": 8, "y": 16}, {"gid": 3, "x": 16, "y": 16, "type": "Barrel"})
    scene, _ = imported(tmj(layer(), things, tilesets=with_tiles({"id": 2, "type": "Lamp"})))
    assert [sorted(sprite.keys() & {"glow", "solid"}) for sprite in scene["sprites"]] == [["glow"], ["solid"]]


def test_a_class_that_holds_itself_costs_its_property():
    project(Loop=[typed("a", "class", {}, "Loop"), typed("b", "class", {}, "Loop")])
    entry, notes = with_tile(LOW, typed("light", "class", {}, "Loop"))
    assert entry == LOW_WALL
    assert "hold themselves" in notes


@pytest.mark.parametrize("given", [{"floor_height": 0}, {"ceiling_height": 1.0}])
def test_the_usual_heights_leave_a_wall_whole(given):
    assert with_tile(*properties(**given))[0] == "tile2"


def test_a_thin_wall_keeps_its_shape_and_its_properties():
    thin = {"type": "wall", "x": 8, "y": 8, "width": 2, "height": 8,
            "properties": properties(wall="#ff000080", height=0.5, see_through=True)}
    step = {"x": 8, "y": 8, "width": 8, "height": 8, "properties": properties(floor_height=0.25)}
    scene, notes = imported(tmj(layer(), objects(PLAYER, thin, step)))
    solid = {"box": [0, 0, 0.25, 1], "wall": "#ff000080", "top": 0.75, "see_through": True}
    assert cell(scene, 1, 1) == {"floor_height": 0.25, "solids": [solid]}
    assert "warning" not in notes


def test_other_keys_of_a_thin_rectangle_go_to_whole_cells_with_a_warning():
    door = {"x": 11, "y": 8, "width": 2, "height": 8, "properties": properties(door="#804020")}
    scene, notes = imported(tmj(layer(), objects(PLAYER, door)))
    assert cell(scene, 1, 1) == {"door": "#804020"}
    assert "whose middle it covers" in notes


def test_the_defaults_of_a_groups_class_are_named_as_left_out():
    project(Low=[LOW])
    assert '"height"' in imported(tmj({"type": "group", "class": "Low", "layers": [layer()]}))[1]
