"""Which files `fit` may write, and the requests that it refuses."""

import json
from pathlib import Path

import pytest
from fit_support import CORRECT, slow
from support import contents, refused, run, save, scene


@pytest.mark.parametrize(
    "options, words",
    [
        (["-o", "level/level.json"], "also an input"),
        (["--picture", "shot.png"], "also an input"),
        (["--picture", "level/north.png"], "also an input"),
        (["--crop", "100,0,320,240"], "320 x 240"),
        (["--crop", "0,0,8,8"], "from 16"),
        (["--ignore", "0,0,320,200"], "less than a quarter"),
        (["--crop", "1,2,3"], "X,Y,WIDTH,HEIGHT"),
    ],
)
def test_bad_requests_change_nothing(options, words):
    save("shot.png", CORRECT.draw())
    level = CORRECT.save(Path("level"))
    before = contents(".")
    assert words in refused("fit", level, "shot.png", *options)
    assert contents(".") == before


@slow
def test_only_an_earlier_fit_is_replaced_without_force():
    mine = Path(scene("fitted.json"))
    before = mine.read_text()
    save("shot.png", CORRECT.draw())
    words = ["fit", CORRECT.save(Path("level")), "shot.png", "-o", mine]
    assert "--force" in refused(*words)
    assert mine.read_text() == before
    run(*words, "--force")
    run(*words, "--ignore", "0,0,8,8")
    assert json.loads(mine.read_text())["test"]["ignore"] == [[0, 0, 8, 8]]
    mine.write_text(mine.read_text().replace("\n}", ',\n  "fog": {"end": 9}\n}'))
    assert "--force" in refused(*words)
