"""Trains the paper's DeltaMed on a release, writes a report with it, or exports it as a model package."""

import argparse
import json
import sys
from dataclasses import fields
from pathlib import Path
from typing import Any

from .model import Design, load_checkpoint
from .package import export_package
from .release import read_pairs
from .train import Schedule, encode_scan, train


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser(prog="python -m deltamed.paper", description=__doc__)
    commands = main.add_subparsers(dest="command", required=True)
    add = commands.add_parser("train").add_argument
    add("--release", type=Path, required=True, help="a release's zip or folder")
    add("--volumes", type=Path, required=True, help="a folder with its scans, under the release's names")
    add("--out", type=Path, required=True, help="the checkpoint folder to write")
    add("--regime", type=int, choices=(1, 10, 100), default=100, help="percent of the training patients")
    add("--no-difference", dest="difference", action="store_false", help="the baseline")
    for field in (*fields(Design), *fields(Schedule)):
        if field.name not in ("regime", "difference"):
            flag = f"--{field.name.replace('_', '-')}"
            add(flag, type=type(field.default), default=field.default, help="default: %(default)s")

    add = commands.add_parser("write").add_argument
    for name in ("checkpoint", "baseline", "followup"):
        add(name, type=Path)
    add("--most-tokens", type=int, default=Schedule.most_tokens)

    add = commands.add_parser("export").add_argument
    add("checkpoint", type=Path)
    add("--out", type=Path, required=True, help="the package's folder")
    add("--name", default="deltamed-paper")
    add("--bits", type=int, choices=(4, 8, 32), default=4, help="of a weight; 32 leaves them as trained")
    add("--most-tokens", type=int, default=Schedule.most_tokens)
    return main


def run(words: list[str]) -> None:
    given = parser().parse_args(words)

    def settings(kind: Any) -> Any:
        return kind(**{field.name: getattr(given, field.name) for field in fields(kind)})

    if given.command == "train":
        train(read_pairs(given.release, given.volumes), settings(Design), settings(Schedule), given.out)
    elif given.command == "export":
        export_package(given.checkpoint, given.out, given.name, given.bits, given.most_tokens)
    else:
        encoder, writer = load_checkpoint(given.checkpoint)
        z1, z2 = (
            encode_scan(encoder, scan, writer.design.slices) for scan in (given.baseline, given.followup)
        )
        tokens = writer.write(z1, z2, given.most_tokens)
        print(json.dumps({"text": writer.tokenizer.decode(tokens), "tokens": tokens}))


if __name__ == "__main__":
    try:
        run(sys.argv[1:])
    except (OSError, ValueError) as error:
        sys.exit(f"deltamed: {error}")
