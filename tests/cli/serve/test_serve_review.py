"""The server of `review`. tests/browser has its page."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from served import Served
from support import contents, pixels, refused, run, same, save, scene, statuses, suite, write


@pytest.fixture(autouse=True)
def red_run(empty_folder):
    suite("a", "b")
    fail_with(fov=50)


def fail_with(**members):
    for name in "ab":
        scene(f"scenes/{name}.json", **members)
    run("test", status=1)


def part(page, name):
    return json.loads(re.search(f'id="{name}">(.*?)</script>', page.decode())[1])


def choice_of(server, name):
    """As the page would make it."""
    results = part(server.ask().body, "results")
    case = next(case for group in results["groups"] for case in group["cases"] if case["name"] == name)
    seen = (int(results["seen_part"], 16) + int(case["accept"]["seen_part"], 16)) % 2 ** 64
    return {"groups": [], "filters": [name], "exceptions": [], "seen": f"{seen:016x}"}


def accept(server, choice, edition=0):
    return server.json("accept", {"edition": edition, "choices": [choice]})


def next_shown(server, number):
    """Waits for an edition that can be shown."""
    while (edition := server.json(f"changes/{number}"))["problem"]:
        number = edition["number"]
    return part(server.ask().body, "results")


def test_it_serves_the_page_of_the_file():
    with Served("review") as server:
        page = server.ask().body.decode()
    stored = Path("gridcast-results/report.html").read_text()
    assert re.sub('(id="serving">).*?<', r"\1null<", page) == re.sub("<!-- gridcast.*?-->\n?", "", stored)


def test_it_writes_just_what_accept_would():
    shutil.copytree(".", "../twin")
    with Served("review") as server:
        choice = choice_of(server, "a")
        assert accept(server, choice) == {"tallies": ["1 updated; 1 still red"], "problems": []}
    told = run("accept", "--filter", "a", "--seen", choice["seen"], cwd="../twin").stdout
    assert contents(".") == contents("../twin")
    assert server.output == told
    shutil.rmtree("../twin")
    assert statuses(status=1) == {"a": "pass", "b": "fail"}


def test_a_stale_or_blind_choice_accepts_nothing():
    with Served("review") as server:
        choice = choice_of(server, "a")
        fail_with(fov=40)
        before = contents(".")
        outcome = accept(server, choice)
        assert outcome["tallies"] == []
        assert "the results changed" in outcome["problems"][0]
        edition = server.json("changes/0")["number"]
        assert "other pictures than were seen" in accept(server, choice, edition)["problems"][0]
        fresh = choice_of(server, "a")
        for bad in [{**fresh, "seen": None}, {**fresh, "golden": "elsewhere"}, {**fresh, "filters": "a"}]:
            assert server.ask("accept", {"edition": 1, "choices": [fresh, bad]}).status == 400
        assert server.ask("accept").status == 404
        assert contents(".") == before


def test_the_results_cannot_choose_the_golden_folder():
    os.rename("golden", "other")
    run("test", "--golden", "other", status=1)
    before = contents(".")
    with Served("review") as server:
        assert "--golden" in part(server.ask().body, "serving")["obstacle"]
        assert "--golden" in accept(server, choice_of(server, "a"))["problems"][0]
    assert contents(".") == before
    with Served("review", "--golden", "other") as server:
        assert accept(server, choice_of(server, "a"))["problems"] == []
    assert statuses("--golden", "other", status=1) == {"a": "pass", "b": "fail"}


@pytest.mark.linux_only("links")
def test_it_serves_only_the_pictures_that_the_results_list():
    save("gridcast-results/unlisted.png", pixels("golden/a.png"))
    with Served("review") as server:
        write("served.png", server.ask("a.actual.png?1").body)
        assert same(pixels("served.png"), pixels("gridcast-results/a.actual.png"))
        assert server.ask("unlisted.png").status == 404
        os.remove("gridcast-results/a.actual.png")
        os.symlink("../golden/a.png", "gridcast-results/a.actual.png")
        assert server.ask("a.actual.png").status == 400


def test_it_follows_runs_and_outlasts_broken_results():
    with Served("review") as server:
        shutil.rmtree("gridcast-results")
        edition = server.json("changes/0")
        assert "withdrawn" in edition["problem"]
        assert part(server.ask().body, "results")["open"] == 2
        write("gridcast-results/results.json", "{")
        assert "results.json" in server.json(f"changes/{edition['number']}")["problem"]
        shutil.rmtree("gridcast-results")
        run("test", "--update")
        assert next_shown(server, edition["number"])["open"] == 0


def test_it_follows_the_records_of_test_runners():
    with Served("review") as server:
        run("test", "--record", "--filter", "b", "--set", "fov=40", status=1)
        assert next_shown(server, 0)["open"] == 1


def test_it_accepts_after_the_reader_of_its_output_has_gone():
    with Served("review") as server:
        server.process.stdout.close()
        server.process.stdout = None
        assert accept(server, choice_of(server, "a"))["tallies"] == ["1 updated; 1 still red"]


def test_it_needs_results():
    assert "nowhere: there is no results.json" in refused("review", "nowhere")
