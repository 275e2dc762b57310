"""Write the part of WordNet 3.0 that METEOR needs: the synsets' words, and the irregular forms.

apt-get install wordnet-base
python reference/wordnet_synsets.py /usr/share/wordnet
"""

import gzip
import re
import sys
from collections.abc import Iterator
from pathlib import Path

OUTPUT = Path(__file__).parents[1] / "public/wordnet/synsets.txt.gz"


def synsets_in(data: str) -> Iterator[str]:
    for line in data.splitlines():
        if line.startswith(" "):
            continue
        fields = line.split()
        count = int(fields[3], 16)
        words = [re.sub(r"\(\w+\)$", "", word) for word in fields[4 : 4 + 2 * count : 2]]
        # METEOR compares single words in lower case, so a synset without one can never match.
        if any("_" not in word and word == word.lower() for word in words):
            yield " ".join(sorted(set(words)))


def main(folder: Path) -> None:
    lines = []
    for part in ("noun", "verb", "adj", "adv"):
        data = (folder / f"data.{part}").read_text()
        if "WordNet 3.0 Copyright" not in data:
            sys.exit(f"{folder} does not hold WordNet 3.0.")
        irregular = (folder / f"{part}.exc").read_text().splitlines()
        lines += [f"# {part}", *(f"= {line.strip()}" for line in irregular), *sorted(set(synsets_in(data)))]
    OUTPUT.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
