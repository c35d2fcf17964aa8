"""compare_builds.py [--quick] GRIDCAST...

Each must give the release's pixels on every SIMD target, or with --quick on its best one.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import corpus

ROOT = Path(__file__).resolve().parents[2]
THREADS = ["1", "2", "7"]


def failing_goldens(command, options):
    with tempfile.TemporaryDirectory() as results:
        done = subprocess.run([*command, "test", "--out", results, *options], cwd=ROOT, capture_output=True)
    return ["goldens"] if done.returncode else []


def main(programs, is_quick):
    passed = failed = 0
    for number, program in enumerate(programs):
        name = Path(program).parent.name
        command = ["qemu-aarch64", program] if name == "aarch64" else [program]
        version = subprocess.run([*command, "--version"], check=True, capture_output=True, text=True).stdout
        targets = version.split("targets: ")[1].strip().split(", ")
        for turn, target in enumerate(targets[:1] if is_quick else targets):
            # The first build tries every thread count on every target; the others take them in turn.
            for threads in THREADS if number == 0 and not is_quick else [THREADS[(turn + 1) % 3]]:
                options = ["--simd", target, "--threads", threads]
                wrong = corpus.differences(command, options) + failing_goldens(command, options)
                print(f"{name}, {target}, {threads} threads: {len(wrong)} differ", *wrong[:5], flush=True)
                passed, failed = passed + (not wrong), failed + bool(wrong)
    print(f"identical: {passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main([word for word in sys.argv[1:] if word != "--quick"], "--quick" in sys.argv))
