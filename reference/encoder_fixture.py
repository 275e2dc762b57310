"""Write what bert-score and transformers give, and a tiny pair-rating checkpoint in BLEURT's shape.

pip install bert-score onnx
python reference/encoder_fixture.py
"""

import json
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

# Every result passes through float().
bert_score = import_module("bert_score")
torch = import_module("torch")
transformers = import_module("transformers")

FOLDER = Path(__file__).parents[1] / "lib/server/encoders/fixture"
MODEL = "sentence-transformers/all-MiniLM-L6-v2"
LONG = "The nodule in the right upper lobe has grown, and the left effusion is new. " * 40
PAIRS = [
    ("The nodule is stable.", "The nodule is stable."),
    ("A left pleural effusion is new.", "New effusion on the left."),
    ("The 4.5x3 cm ground-glass opacity has resolved.", "A right lobe mass has grown to 45 mm."),
    ("  Stable scar.\r\nNew ascites. ", "new ascites;\tstable scar"),
    ("\u0130nfiltrasyon g\u00f6r\u00fcld\u00fc, 5 \u00b5m \u80ba", "infiltration \U0001fac1 seen"),
    ("ascites", "pneumothorax"),
    (LONG, "The right nodule has grown."),
    ("The left effusion is new.", LONG),
    (LONG, LONG[4:900]),
]
WORDS = "the nodule is stable left right effusion new has grown lobe scar ascites . , ##s"


def bert_scores(layer: int) -> list[dict[str, float]]:
    references, predictions = zip(*PAIRS, strict=True)
    columns = bert_score.score(
        list(predictions), list(references), model_type=MODEL, num_layers=layer, batch_size=1
    )
    names = ("precision", "recall", "f1")
    return [dict(zip(names, map(float, row), strict=True)) for row in zip(*columns, strict=True)]


def write_rater() -> list[float]:
    """Random weights: the test is of the tokens, their types and the cut at 24 tokens."""
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS.split()]
    vocabulary = {token: place for place, token in enumerate(tokens)}
    tokenizer = transformers.BertTokenizer(vocab=vocabulary, model_max_length=24)
    tokenizer.save_pretrained(FOLDER)
    torch.manual_seed(1)
    config = transformers.BertConfig(
        vocab_size=len(tokens),
        hidden_size=8,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=8,
        max_position_embeddings=24,
        num_labels=1,
        initializer_range=0.5,
        attn_implementation="eager",
    )
    model = transformers.BertForSequenceClassification(config).eval()

    def encode(pair: tuple[str, str]) -> Any:
        return tokenizer(*pair, truncation=True, return_tensors="pt")

    names = ["input_ids", "attention_mask", "token_type_ids"]
    torch.onnx.export(
        model,
        tuple(encode(PAIRS[1])[name] for name in names),
        FOLDER / "model.onnx",
        input_names=names,
        output_names=["logits"],
        dynamic_axes={name: {1: "tokens"} for name in names},
        dynamo=False,
    )
    with torch.no_grad():
        return [float(model(**encode(pair)).logits) for pair in PAIRS]


def main() -> None:
    torch.set_num_threads(1)
    FOLDER.mkdir(exist_ok=True)
    document = {
        "versions": {name: version(name) for name in ("bert-score", "transformers")},
        "pairs": PAIRS,
        "ratings": write_rater(),
        "bertScores": {layer: bert_scores(layer) for layer in (4, 6)},
    }
    (FOLDER / "expected.json").write_text(json.dumps(document) + "\n")


if __name__ == "__main__":
    main()
