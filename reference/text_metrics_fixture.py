"""Write what sacrebleu, rouge-score, NLTK and sentence-transformers give for varied pairs of texts.

pip install sacrebleu rouge-score nltk sentence-transformers
python -m nltk.downloader wordnet
python reference/text_metrics_fixture.py
"""

import json
import random
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

# These ship without types, or are too large to install for a type check. Every result passes through float().
sacrebleu = import_module("sacrebleu")
rouge_scorer = import_module("rouge_score.rouge_scorer")
meteor_score = import_module("nltk.translate.meteor_score").meteor_score
wordnet = import_module("nltk.corpus").wordnet
stemmer = import_module("nltk.stem.porter").PorterStemmer()
sentence_transformers = import_module("sentence_transformers")

OUTPUT = Path(__file__).parents[1] / "lib/domain/text-metrics/libraries.fixture.json"
LIBRARIES = ["sacrebleu", "rouge-score", "nltk", "sentence-transformers"]
ROUGES = ["rouge1", "rouge2", "rougeL"]

Pair = tuple[str, str]

WRITTEN: list[Pair] = [
    ("The nodule is stable.", "The nodule is stable."),
    ("The nodules are stable.", "the NODULE is stable"),
    ("In the right upper lobe.", "It lies in the upper lobe of the left lung. ###</s>"),
    ("Yes, behind the sternum; 3-4 mm from it.", "yes"),
    ("A 4.5x3 cm ground-glass opacity, at 1,200 HU.", "A 45 x 30 mm groundglass opacity (1,200 HU)."),
    ("New effusion.\nStable scar.", "Stable scar.\nNew effu-\nsion."),
    ("\u0130nfiltrasyon g\u00f6r\u00fcld\u00fc, 5 \u00b5m", "infiltrasyon goruldu 5 um"),
    ("left_lower lobe's \U0001fac1 mass", "left lower lobes mass"),
    ("\u53f3\u80ba\u4e0a\u53f6 \u2013 right\u00a0upper lobe", "right upper\u2003lobe\u001f\u53f3\u80ba"),
    ("T7-T8 &amp; L1/L2 &lt;5 mm <skipped> [sic]", 'T7 - T8 & L1 / L2 <5 mm "sic" {x}...'),
    ("no no no change", "no change no"),
    ("a big spot at the back of the chest", "a large patch at the rear of the thorax"),
    ("the man lay with one foot up", "the men were lying with feet up"),
    ("the tumor is in the gut", "the neoplasm is in the bowel"),
    ("a node in the front", "a lymph_node in the forepart"),
    ("Bilaterally, in both lungs.", "in both lungs bilaterally , " * 70),
    ("No effusion.", ""),
    ("", ""),
    ("...", "ascites"),
    ("ascites", "pneumothorax"),
]
TEXT = """
the a in of is are was lies lying left right both bilateral bilaterally lobe lobes lobe. lung lungs,
upper lower low top side sided back rear dorsal front anterior anteriorly base basal bottom apex peak
middle mid center central centrally nodule nodules, tubercle mass masses bulk effusion. fluid liquid no
not yes, large big small little minor located placed set seen found observed near close adjacent next
extends extending reaches thickening thickened calcified calcification vertebrae bronchi 5 5.5 10-12 mm
(prior) Grown wall rib
"""
WORDS = TEXT.split()


def random_pairs(count: int) -> list[Pair]:
    """Half are unrelated, and half are edits of their reference, so that long n-grams match too."""
    generator = random.Random(1)

    def words() -> list[str]:
        return generator.choices(WORDS, k=generator.randint(1, 24))

    def edited(text: list[str]) -> list[str]:
        return [word if generator.random() < 0.75 else generator.choice(WORDS) for word in text]

    references = [words() for _ in range(count)]
    return [(" ".join(r), " ".join(edited(r) if i % 2 else words())) for i, r in enumerate(references)]


def corpus_bleu(pairs: list[Pair]) -> float:
    return float(sacrebleu.corpus_bleu([p for _, p in pairs], [[r for r, _ in pairs]]).score)


def scored(pairs: list[Pair]) -> list[dict[str, object]]:
    plain = rouge_scorer.RougeScorer(["rougeL"])
    stemming = rouge_scorer.RougeScorer(ROUGES, use_stemmer=True)
    encoder = sentence_transformers.SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
    rows: list[dict[str, object]] = []
    for reference, prediction in pairs:
        rouges = stemming.score(reference, prediction)
        first, second = encoder.encode([reference, prediction], normalize_embeddings=True)
        rows.append(
            {
                "reference": reference,
                "prediction": prediction,
                "bleu": corpus_bleu([(reference, prediction)]),
                "plainRougeL": [float(part) for part in plain.score(reference, prediction)["rougeL"]],
                **{name: float(rouges[name].fmeasure) for name in ROUGES},
                "meteor": float(meteor_score([reference.split()], prediction.split())),
                "sbert": float(first @ second),
            }
        )
    return rows


def sampled_stems() -> dict[str, str]:
    generator = random.Random(2)
    words = sorted(word for word in wordnet.words() if word.isalpha())
    endings = ["", "", "s", "ed", "ing", "ly", "ally", "ness", "ies", "ied"]
    sample = [word + generator.choice(endings) for word in generator.sample(words, 400)]
    return {word: str(stemmer.stem(word)) for word in [*sample, "dies", "died", "skies", "biology", "owed"]}


def main() -> None:
    pairs = WRITTEN + random_pairs(80)
    lowered = [(r.strip().lower(), p.strip().lower()) for r, p in pairs if r.strip() and p.strip()]
    document = {
        "versions": {**{name: version(name) for name in LIBRARIES}, "wordnet": wordnet.get_version()},
        "pairs": scored(pairs),
        "corpusBleu": corpus_bleu(pairs),
        "corpusBleuLoweredWithoutEmpty": corpus_bleu(lowered),
        "stems": sampled_stems(),
    }
    OUTPUT.write_text(json.dumps(document) + "\n")


if __name__ == "__main__":
    main()
