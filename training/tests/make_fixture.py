"""Trains on the toy release and writes a model package, with PyTorch's answers for the browser's test.

Without names it makes the tiny SigLIP and Gemma 3: python -m tests.make_fixture ../workers/paper-fixture
"""

import argparse
import json
import tempfile
from pathlib import Path

from deltamed.calibrate import CHECKOUT
from deltamed.paper.model import Design, load_checkpoint
from deltamed.paper.package import export_package
from deltamed.paper.release import read_pairs
from deltamed.paper.train import Schedule, encode_scan, train

from .toy import write_release, write_tiny_models

DELTAREAD = f"node '{CHECKOUT / 'dist' / 'deltaread.js'}'"
MOST_TOKENS = 32


def train_on_toys(work: Path, pretrained: list[str] | None = None) -> Path:
    """Returns the checkpoint's folder."""
    write_release(work)
    if pretrained:
        design = Design(pretrained[0], pretrained[1], slices=2, tokens_per_side=2, image_side=112)
        epochs, rate = 5, 5e-4
    else:
        write_tiny_models(work / "siglip", work / "gemma")
        design = Design(str(work / "siglip"), str(work / "gemma"), slices=2, tokens_per_side=2)
        epochs, rate = 12, 2e-3
    schedule = Schedule(epochs=epochs, batch=1, rate=rate, most_tokens=MOST_TOKENS, deltaread=DELTAREAD)
    train(read_pairs(work / "release.zip", work / "scans"), design, schedule, work / "checkpoint")
    return work / "checkpoint"


def toy_answers(checkpoint: Path) -> dict[str, dict[str, object]]:
    """For the test patient, with the scans in either order."""
    encoder, writer = load_checkpoint(checkpoint)
    volumes = checkpoint.with_name("scans")
    clear, mass = (
        encode_scan(encoder, volumes / f"P0001_{at}_1.nii.gz", writer.design.slices) for at in "ab"
    )
    written = {
        "comes": writer.write(clear, mass, MOST_TOKENS),
        "goes": writer.write(mass, clear, MOST_TOKENS),
    }
    return {
        way: {"text": writer.tokenizer.decode(tokens), "tokens": tokens} for way, tokens in written.items()
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--pretrained", nargs=2, metavar=("ENCODER", "LANGUAGE_MODEL"))
    parser.add_argument("--bits", type=int, nargs="+", default=[32], help="further widths go to OUT-BITS")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        trained = train_on_toys(Path(folder), given.pretrained)
        answers = json.dumps(toy_answers(trained))
        print(answers, flush=True)
        for bits in given.bits:
            out = given.out if bits == given.bits[0] else Path(f"{given.out}-{bits}")
            export_package(trained, out, "toy-writer", bits, MOST_TOKENS)
            (out / "answers.json").write_text(answers + "\n")
