"""The JSON Schema and the reader give the same verdict on scenes that have one thing changed."""

import copy
import json
import random
import re
import shutil
from collections import Counter
from pathlib import Path

import jsonschema
from support import ROOT, run

SCHEMA = json.loads((ROOT / "share/scene.schema.json").read_text())
NUMBERS = [-1e13, -90, -1, 0, 1e-7, 0.5, 1, 1.5, 2.0, 5, 65, 90, 181, 256, 361, 1001, 4097, 16385, 2e7, 1e13]
TEXTS = ["", "?", "#12345", "#102030", "#102030ff", "5%", "101%", "%", "Smooth", "NONE", "é"]
OTHERS = [None, True, [], {}, [1], [1, 1], [[1, 1]], [None], {"?": 1}]

# No schema can know these, because they depend on other values or on other files.
DEPENDENT = re.compile("|".join([
    r"the name of an entry|no entry of|but the scene has|use a name|a key of \"legend\"|no other (light|sprite) has",
    r"no (light|sprite) has the name|cannot read|do not divide the atlas|reaches outside|is not above its",
    r"no door in cell|would slide into|so it cannot turn|(camera at|the point) \(.*\) (is|has) |later than that of",
    r"that the pauses take|has no frame|has no \"path\"|since no \"player\"",
    r"^: /(fog/end|rays|path/walk/step): found [0-9]|/fov: .*angular|/z: .* from (?!-1e\+12)",
    r"along the other axis|the path has [0-9]+ frames",
    r"are both frame|no wall in cell|already taken|same as the one before|not convex|no open cell with room",
    r"found no way|must be greater than x0 and y0",
]))
# Outside a list, a scene that extends this one could still give what is lacking.
INCOMPLETE = re.compile(r'missing; |expected one of the keys|without "door"|found an object; expected a texture:')


def places(value, way=()):
    """Each value that lies within this one, as the way to it."""
    if way:
        yield way
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else []
    for key, member in members:
        yield from places(member, (*way, key))


def value_at(scene, way):
    for key in way:
        scene = scene[key]
    return scene


def kind_of(way):
    """The same for places that have the same rule, whatever their index or their name in the scene."""
    names = ("legend", "textures", "doors", "pushes", "sprites", "lights", "variants")
    return tuple("*" if isinstance(key, int) or before in names else key for before, key in zip(("", *way), way))


def is_in_a_list(scene, error):
    for key in error.split(": ")[1].split("/")[1:]:
        if not isinstance(scene, dict):
            return isinstance(scene, list)
        scene = scene.get(key.replace("~1", "/").replace("~0", "~"))
    return False


def mutant(rng, examples):
    """Each kind of place is as likely as any other, so that rare keys get their turn."""
    kind = rng.choice(list(examples))
    original, way = rng.choice(examples[kind])
    scene = copy.deepcopy(original)
    holder, key = value_at(scene, way[:-1]), way[-1]
    value, luck = holder[key], rng.random()
    if luck < 0.1:
        del holder[key]
    elif luck < 0.15 and isinstance(holder, list):
        holder.append(value)
    elif luck < 0.4 and isinstance(holder, dict):
        other, its_way = rng.choice(examples[rng.choice([it for it in examples if it[:-1] == kind[:-1]])])
        holder[str(its_way[-1])] = value_at(other, its_way)
    elif luck < 0.8 and not isinstance(value, list | dict):
        holder[key] = rng.choice(TEXTS if isinstance(value, str) else NUMBERS)
    else:
        holder[key] = rng.choice(rng.choice([NUMBERS, TEXTS, OTHERS, OTHERS]))
    return scene


def pinned_examples():
    examples = {}
    lines = [line for file in sorted(ROOT.glob("tests/pins/*/scenes.jsonl"))
             for line in file.read_text("utf-8").splitlines()]
    limits = {"tolerance": 1, "max_pixels": "1%", "ignore": [[0, 0, 2, 2]], "shift": 1, "perceptual": 0.1,
              "ignore_antialiasing": True, "ssim": 0.9}
    scenes = [json.loads(line)["scene"] for line in lines]
    scenes.append({"map": ["."], "path": {"poses": [{"x": 0.5, "y": 0.5}]},
                   "test": {**limits, "frames": [0], "variants": {"a": {"fov": 50}}}})
    for scene in scenes:
        for way in places(scene) if "extends" not in scene else []:
            examples.setdefault(kind_of(way), []).append((scene, way))
    return examples


def test_the_schema_and_the_reader_agree():
    shutil.copytree(ROOT / "tests/pins/release-1/files", ".", dirs_exist_ok=True)
    rng, examples = random.Random(1), pinned_examples()
    scenes = {f"mutant-{number}.json": mutant(rng, examples) for number in range(2500)}
    for name, scene in scenes.items():
        Path(name).write_text(json.dumps(scene))
    # Windows has no room for all the names on one command line.
    messages = "".join(run("check", *list(scenes)[half::2], status=2).stderr for half in (0, 1))
    errors = dict(re.findall(r"^gridcast: error: (mutant-\d+\.json)(.*)", messages, re.M))
    validator = jsonschema.Draft202012Validator(SCHEMA)
    agreed, disagreements = Counter(), []
    for name, scene in scenes.items():
        complaint = next(validator.iter_errors(scene), None)
        if bool(complaint) == (name in errors):
            agreed[bool(complaint)] += 1
        elif complaint:
            complaint = jsonschema.exceptions.best_match([complaint])
            disagreements.append(f"{name}: only the schema refuses it: {complaint.json_path}: {complaint.message}")
        elif not DEPENDENT.search(errors[name]) and (not INCOMPLETE.search(errors[name])
                                                     or is_in_a_list(scene, errors[name])):
            disagreements.append(f"{name}: only the reader refuses it{errors[name]}")
    assert not disagreements, "\n".join(disagreements)
    assert min(agreed[True], agreed[False]) > len(scenes) / 5
