"""record.py GRIDCAST CORPUS: pins what the scenes of a new corpus give today.

It never replaces a pin, since pins that follow the code pin nothing.
"""

import json
import sys
from pathlib import Path

from corpus import all_hashes


def main(program, corpus):
    lines = [json.dumps(hashes, separators=(",", ":")) + "\n"
             for hashes in all_hashes(corpus, [program], ["--simd", "reference"])]
    with open(corpus / "hashes.jsonl", "x") as file:
        file.writelines(lines)


if __name__ == "__main__":
    main(*(Path(word).resolve() for word in sys.argv[1:]))
