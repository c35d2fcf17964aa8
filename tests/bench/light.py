"""What light costs."""

import json
import random
from pathlib import Path

from harness import FLOORS, FRAMES, Bench, heading, row

COLORS = ["#ffc080", "#80a0ff", "#ffffff", "#ff9060"]


def scattered_lights(rows: list[str], count: int, radius: float) -> list[dict[str, object]]:
    places = [(x, y) for y, cells in enumerate(rows) for x, cell in enumerate(cells) if cell == "."]
    return [{"x": x + 0.5, "y": y + 0.5, "z": 0.7, "radius": radius, "color": COLORS[n % 4], "intensity": 1.5}
            for n, (x, y) in enumerate(random.Random(1).sample(places, count))]


def lit_scenes(bench: Bench, name: str, base: Path) -> dict[str, Path]:
    plain = json.loads(FLOORS.read_text())
    rows, (first, last) = plain["map"], plain["path"]["keyframes"]
    still = scattered_lights(rows, 32, 6)
    moving = [{"x": 6.0 + 3 * n, "y": 15.2 + 0.8 * n, "radius": 8, "color": COLORS[n]} for n in range(4)]
    ends = {str(n): {"x": 21.0 + 3 * n} for n in range(4)}
    # Ten copies of the level, each with its lights. The camera is in the first.
    elsewhere = [{**light, "y": float(str(light["y"])) + len(rows) * copy} for copy in range(10) for light in still]
    return {
        "32 still lights": bench.scene(f"{name}-still", base, lights=still),
        "4 moving lights": bench.scene(f"{name}-moving", base, lights=moving,
                                       path={"keyframes": [first, {**last, "lights": ends}]}),
        "ten times the map and the 32 lights": bench.scene(f"{name}-large", base, map=rows * 10, lights=elsewhere),
    }


def light(bench: Bench) -> None:
    heading("Light at 1080p, one thread", "Unlit, ms a frame", "Lit", "Ratio",
            "Ratio without the PNG encoder", "First frame, ms")
    (bench.work / "null.npy").symlink_to("/dev/null")
    for name in ("floors", "smooth"):
        scenes = {"unlit": bench.scenes[name]} | lit_scenes(bench, name, bench.scenes[name])
        unlit, *lit = bench.race(*map(bench.path, scenes.values()))
        bare, *bare_lit = bench.race(*(bench.path(scene, out="null.npy") for scene in scenes.values()))
        for (label, scene), total, painted in zip(list(scenes.items())[1:], lit, bare_lit):
            (first,) = bench.race(bench.render(scene, "--threads", "1"))
            row(f"`{name}`, {label}", f"{unlit / FRAMES:.1f}", f"{total / FRAMES:.1f}", f"{total / unlit:.2f}",
                f"{painted / bare:.2f}", f"{first:.0f}")
