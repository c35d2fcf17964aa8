"""Checks that includes follow the arrows in lib/CMakeLists.txt, and that headers hide our libraries.

The compiler cannot: Debian keeps all headers in one folder, so every file can see every one.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OUTSIDE = re.compile(r"CLI/|fmt/|hwy/|isa-l/|libdeflate|nlohmann/json\.hpp|oneapi/|pugixml|stb_|utf8/|zstd")
# glibc's results for these vary with the CPU, so they may not come near a pixel.
LIBM = re.compile(r"std::(a?sinh?|a?cosh?|a?tan[h2]?|exp2?|pow|log(2|10)?|hypot|cbrt|fma)\(|MulAdd|Approximate")
PIXEL_MODULES = {"core", "scene", "draw", "render", "formats"}


def arrows() -> dict[str, list[str]]:
    text = (ROOT / "lib" / "CMakeLists.txt").read_text()
    modules = re.findall(r"gridcast_module\((\w+)(?:\s+USES ([a-z ]+))?", text)
    return {name: uses.split() for name, uses in modules}


def reachable(module: str, uses: dict[str, list[str]]) -> set[str]:
    return {module}.union(*(reachable(other, uses) for other in uses[module]))


def problems() -> Iterator[str]:
    uses = arrows()
    for module in uses:
        for file in sorted((ROOT / "lib" / module).glob("*.?pp")):
            text, name = file.read_text(), file.relative_to(ROOT)
            for other in set(re.findall(r'#include "(\w+)/', text)) - reachable(module, uses):
                yield f"{name}: {module} may not include {other}"
            if file.suffix == ".hpp" and not file.stem.endswith("-inl"):
                for header in filter(OUTSIDE.match, re.findall(r"#include <(.*)>", text)):
                    yield f"{name}: a header may not include {header}"
            if module in PIXEL_MODULES and (call := LIBM.search(text)):
                yield f"{name}: {call.group()} gives different results on different machines"


if __name__ == "__main__":
    sys.exit("\n".join(problems()) or 0)
