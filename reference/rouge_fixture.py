"""Write what the rouge-score package gives for varied pairs of texts.

pip install rouge-score
python reference/rouge_fixture.py
"""

import json
import random
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

# It ships without types; every result passes through float().
rouge_scorer = import_module("rouge_score.rouge_scorer")

OUTPUT = Path(__file__).parents[1] / "lib/domain/benchmarks/delta/rouge-l.fixture.json"

WRITTEN = [
    ("The nodule is stable.", "The nodule is stable."),
    ("The nodules are stable.", "the NODULE is stable"),
    ("A 4.5x3 cm ground-glass opacity.", "A 45 x 30 mm groundglass opacity."),
    ("New effusion.\nStable scar.", "Stable scar.\r\nNew effusion."),
    ("\u0130nfiltrasyon g\u00f6r\u00fcld\u00fc, 5 \u00b5m", "infiltrasyon goruldu 5 um"),
    ("left_lower lobe's \U0001fac1 mass", "left lower lobes mass"),
    ("no no no change", "no change no"),
    ("No effusion.", ""),
    ("", ""),
    ("...", "ascites"),
    ("ascites", "pneumothorax"),
]
TEXT = "the a left right lobe nodule nodules, effusion. is has not new stable 5 mm (prior) Grown"


def random_pairs(count: int) -> list[tuple[str, str]]:
    generator = random.Random(1)

    def text() -> str:
        return " ".join(generator.choices(TEXT.split(), k=generator.randint(1, 60)))

    return [(text(), text()) for _ in range(count)]


def main() -> None:
    scorer = rouge_scorer.RougeScorer(["rougeL"])
    pairs = []
    for reference, prediction in WRITTEN + random_pairs(40):
        precision, recall, f1 = map(float, scorer.score(reference, prediction)["rougeL"])
        expected = {"precision": precision, "recall": recall, "f1": f1}
        pairs.append({"reference": reference, "prediction": prediction, "expected": expected})
    document = {"rouge-score": version("rouge-score"), "pairs": pairs}
    OUTPUT.write_text(json.dumps(document) + "\n")


if __name__ == "__main__":
    main()
