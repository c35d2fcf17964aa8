"""From a map to pictures."""

import ctypes
import os
import statistics
import subprocess
import time
from pathlib import Path

from harness import FLOORS, FRAMES, Bench, Command, bytes_in, heading, row
from PIL import Image


def fpnge_on(folder: Path) -> tuple[float, float]:
    """Milliseconds and bytes for a frame, encoding alone and at the default level, over every fifth."""
    encode = ctypes.CDLL(os.environ["FPNGE"]).FPNGEEncode
    size, pointer = ctypes.c_size_t, ctypes.c_void_p
    encode.argtypes, encode.restype = [size, size, pointer, size, size, size, pointer, pointer], size
    out = ctypes.create_string_buffer(16 << 20)
    times, sizes = [], []
    for file in sorted(folder.iterdir())[::5]:
        image = Image.open(file)
        samples, tries = image.tobytes(), []
        for _ in range(5):
            start = time.perf_counter()
            written = encode(1, 3, samples, image.width, 3 * image.width, image.height, out, None)
            tries.append(1000 * (time.perf_counter() - start))
        times.append(statistics.median(tries))
        sizes.append(written)
    return statistics.mean(times), statistics.mean(sizes)


def twice_at_once(command: Command) -> Command:
    """The limit for two threads: cores that share a cache, or a host, give less than twice the work of one."""
    place = command.index("-o")
    return ["sh", "-c", '"$@" -o out/a$0 & "$@" -o out/b$0; wait', Path(command[place + 1]).suffix,
            *command[:place], *command[place + 2:]]


def frames(bench: Bench) -> None:
    heading("Scene", "ms a frame", "fpnge's encoding alone, ms", "Time against that", "File size against that",
            "Two threads against one", "Two processes against one")
    for name, scene in bench.scenes.items():
        walk = [bench.path(scene, "--frames", f"0:{FRAMES - 1}", threads=n) for n in (2, 1)]
        twice, two, one = bench.race(twice_at_once(walk[1]), *walk)
        peer = ["", "", ""]
        if "FPNGE" in os.environ:
            peer_ms, peer_bytes = fpnge_on(bench.out)
            peer = [f"{peer_ms:.1f}", f"{one / FRAMES / peer_ms:.2f}",
                    f"{bytes_in(bench.out) / FRAMES / peer_bytes:.2f}"]
        row(f"`{name}`", f"{one / FRAMES:.1f}", *peer, f"{one / two:.2f}", f"{2 * one / twice:.2f}")


def textbook(bench: Bench) -> None:
    heading("Scene", "Textbook, ms a frame", "Times as fast as that", "File size against that")
    for name in ("walls", "floors", "detail"):
        scene, theirs = bench.scenes[name], bench.work / f"textbook-{name}"
        plain, ours = bench.race([bench.build / "tests" / "gridcast_baseline", scene, theirs],
                                    bench.path(scene), runs=1)
        # The race is fair only if both draw the same pictures, but for rounding at texel edges.
        subprocess.run([bench.gridcast, "diff", bench.out, theirs, "--max-pixels", "0.1%"],
                       check=True, capture_output=True)
        row(f"`{name}`", f"{plain / FRAMES:.0f}", f"{plain / ours:.0f}",
            f"{bytes_in(bench.out) / bytes_in(theirs):.2f}")


def single_frames(bench: Bench) -> None:
    heading("First, then second", "First, ms", "Second, ms", "Ratio")
    large = bench.render(FLOORS, "--size", "7680x4320", "--threads")
    bench.versus("`floors` at 7680 x 4320: two threads, one", [*large, "2"], [*large, "1"], runs=51)
    bench.versus("That on one thread: alone, twice at once", [*large, "1"], twice_at_once([*large, "1"]), runs=51)
    bench.versus("`/bin/true`, `floors` at 640 x 480", ["/bin/true"],
                 bench.render(FLOORS, "--size", "640x480"), runs=101)


def features(bench: Bench) -> None:
    crowd = [{"texture": 1, "x": 1.5 + n % 29, "y": 1.3 + n // 29 * 0.85, "width": 0.3, "height": 0.5}
             for n in range(1000)]
    cases = {
        "`floors`": bench.path(FLOORS),
        "with `crisp`": bench.path(FLOORS, "--set", "filter=crisp"),
        "with `supersample` 2": bench.path(FLOORS, "--set", "supersample=2"),
        "with 1,000 sprites": bench.path(bench.scene("crowd", FLOORS, sprites=crowd)),
    }
    heading("1080p to PNG, one thread", "ms a frame", "Against `floors`", "Against the reference painter")
    plain = 0.0
    for label, command in cases.items():
        (fast,) = bench.race([*command, "--frames", f"0:{FRAMES - 1}"], runs=3)
        sample = bench.race([*command, "--shard", "1/10"], [*command, "--shard", "1/10", "--simd", "reference"], runs=1)
        plain = plain or fast
        row(label, f"{fast / FRAMES:.1f}", f"{fast / plain:.2f}", f"{sample[1] / sample[0]:.1f} times as fast")
