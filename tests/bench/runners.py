"""Golden checks from pytest."""

import statistics
import sys

from harness import COURTYARD, FLOORS, Bench, Command, heading, row

COST = """
import os, time, gridcast, pytest
picture = gridcast.read_image("picture.png")
@pytest.mark.parametrize("number", range(100))
def test_it(golden_image, number):
    start = time.perf_counter()
    golden_image(picture)
    middle = time.perf_counter()
    gridcast.read_image(f"golden/test_cost/test_it[{number}].png")
    print(middle - start, time.perf_counter() - middle, file=open("times", "a"))
"""
MANY = """
import numpy
def test_it(golden_image):
    for number in range({count}):
        golden_image(numpy.full((32, 32, 3), number % 256, numpy.uint8), str(number))
"""


def runners(bench: Bench) -> None:
    def pytest(name: str, text: str) -> Command:
        (bench.work / name).write_text(text)
        command: Command = ["env", f"PYTHONPATH={bench.build / 'python'}", "GRIDCAST_RESULTS=out", sys.executable, "-B",
                            "-m", "pytest", "-p", "gridcast.pytest_plugin", "--rootdir=.", name]
        bench.once([*command, "--gridcast-update"])
        return command

    heading("A passing check at 720p", "Decoding its golden, ms", "The check", "Ratio")
    for scene in (FLOORS, COURTYARD):
        bench.once([bench.gridcast, "render", scene, "--size", "1280x720", "-o", "picture.png"])
        command = pytest("test_cost.py", COST)
        (bench.work / "times").unlink()
        bench.once(command)
        rounds = [map(float, line.split()) for line in (bench.work / "times").read_text().splitlines()]
        check, decoding = (1000 * statistics.median(times) for times in zip(*rounds))
        row(f"`{scene.stem}`", f"{decoding:.2f}", f"{check:.2f}", f"{check / decoding:.2f}")

    heading("pytest, less its start", "1,000 checks, ms", "10,000", "Ratio")
    none, few, many = bench.race(*(pytest(f"test_{count}.py", MANY.format(count=count)) for count in (0, 1000, 10_000)))
    row("With the reports", f"{few - none:.0f}", f"{many - none:.0f}", f"{(many - none) / (few - none):.1f}")
