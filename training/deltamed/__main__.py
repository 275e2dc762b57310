"""Trains the compact DeltaMed model, exports it and calibrates it."""

import argparse
import sys
from pathlib import Path
from typing import Any

import torch

from .atlas import Atlas
from .calibrate import Calibration, plan_calibration
from .corpus import Corpus, load_corpus, save_corpus
from .export import export_model
from .fit import fit
from .network import DeltaMed
from .nodules import Bank
from .parity import write_parity_fixture


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m deltamed", description=__doc__)
    add = parser.add_argument
    add("--chests", type=Path, help="a folder of chest CT scans")
    add("--nodules", type=Path, help="a folder with image/ and mask/, named PATIENT_*")
    add("--out", type=Path, required=True, help="the model folder to write")
    add("--pair", type=Path, action="append", default=[], help="a folder of two same-day scans; repeatable")
    add("--known-lesions", type=Path, help="a CSV of the chests' own tumours: chest,x,y,z,radius_mm")
    add("--corpus", type=Path, help="a file to keep the scans in once read; without --chests it is read")
    add("--leave-out", action="append", default=[], metavar="NAME", help="a chest or pair kept for testing")
    add("--calibrate-on", action="append", default=[], metavar="NAME", help="a chest or pair kept for this")
    add("--no-calibration", action="store_true", help="leave the confidence a raw score")
    add("--no-difference", action="store_true", help="the ablation without z2 - z1")
    add("--steps", type=int, default=4000)
    add("--batch", type=int, default=4, help="patches of 48 voxels a side in one step")
    add("--seed", type=int, default=1)
    add("--threads", type=int, default=1)
    add("--device", default="cpu", help="cpu or cuda")
    add("--checkpoint", type=Path, help="where to keep PyTorch's weights as training goes")
    add("--start-from", type=Path, help="a checkpoint to go on from; with --steps 0 it is only exported")
    add("--parity-fixture", type=Path, help="where to write PyTorch's answer for the parity tests")
    return parser.parse_args()


def gather_corpus(arguments: argparse.Namespace) -> Corpus:
    if arguments.corpus and not arguments.chests:
        return load_corpus(arguments.corpus)
    if not arguments.chests or not arguments.nodules:
        raise ValueError("Give --chests and --nodules, or a --corpus that an earlier run wrote.")
    # Imported here, so that a machine that is given a corpus needs no SimpleITK.
    from .read_scans import read_corpus

    corpus = read_corpus(arguments.chests, arguments.pair, arguments.nodules, arguments.known_lesions)
    if arguments.corpus:
        save_corpus(corpus, arguments.corpus)
    return corpus


def calibration_for(arguments: argparse.Namespace, start: dict[str, Any] | None) -> Calibration | None:
    if arguments.no_calibration:
        return None
    if not arguments.chests or not arguments.nodules:
        if arguments.calibrate_on:
            raise ValueError("Calibration reads the scans themselves. Give --chests and --nodules.")
        print("Without --chests and --nodules, the model is not calibrated.", file=sys.stderr)
        return None
    calibration = plan_calibration(
        arguments.calibrate_on,
        arguments.chests,
        arguments.pair,
        arguments.nodules,
        arguments.leave_out,
        arguments.seed,
    )
    learned = {name for run in start["record"]["training"] for name in run["chests"]} if start else set()
    if seen := learned & set(calibration.names):
        raise ValueError(f"The checkpoint learned from {min(seen)}. Name another chest with --calibrate-on.")
    return calibration


def train(
    network: DeltaMed, arguments: argparse.Namespace, held_out: list[str], earlier: list[Any]
) -> dict[str, Any]:
    """Returns the record of what the network learned from."""
    corpus = gather_corpus(arguments)
    if unknown := set(held_out) - {chest.name for chest in corpus.chests}:
        raise ValueError(f"There is no chest named {', '.join(sorted(unknown))}.")
    chests = [chest for chest in corpus.chests if chest.name not in held_out]
    if not chests:
        raise ValueError("No chest is left to train on.")
    with torch.device(arguments.device):
        bank = Bank(corpus.crops)
        run = {
            **{key: getattr(arguments, key) for key in ("steps", "batch", "seed")},
            "device": torch.cuda.get_device_name() if bank.channels.is_cuda else "CPU",
            "chests": [chest.name for chest in chests],
        }
        record = {
            "trainedOn": f"{bank.real_count} real lung nodules and some drawn ones, pasted at changing sizes "
            f"into the chest CT of {len(chests)} patients, "
            "with simulated changes of breath, alignment and scanner.",
            "training": [*earlier, run],
            "heldOut": {
                "chests": held_out,
                "nodulePatients": corpus.held_out["test"],
                "validationPatients": corpus.held_out["validation"],
            },
        }

        def save_checkpoint(step: int) -> None:
            if arguments.checkpoint:
                so_far = run if step == arguments.steps else {**run, "stoppedAtStep": step}
                state = {"weights": network.state_dict(), "difference": network.difference}
                torch.save(
                    {**state, "record": {**record, "training": [*earlier, so_far]}}, arguments.checkpoint
                )

        network.to(arguments.device)
        fit(network, Atlas(chests), bank, arguments.steps, arguments.batch, save_checkpoint)
        save_checkpoint(arguments.steps)
    return record


def main(arguments: argparse.Namespace) -> None:
    torch.manual_seed(arguments.seed)
    torch.set_num_threads(arguments.threads)
    # Far from any lesion the gradients underflow, and denormal numbers are slow.
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True

    start = torch.load(arguments.start_from, "cpu") if arguments.start_from else None
    calibration = calibration_for(arguments, start)
    held_out = arguments.leave_out + (calibration.names if calibration else [])
    network = DeltaMed(start["difference"] if start else not arguments.no_difference)
    if start:
        network.load_state_dict(start["weights"])
    if start and arguments.steps == 0:
        record = start["record"]
    else:
        record = train(network, arguments, held_out, start["record"]["training"] if start else [])
    export_model(network.cpu(), arguments.out, record)
    if arguments.parity_fixture:
        write_parity_fixture(network, arguments.out / "model.onnx", arguments.parity_fixture)
    if calibration:
        calibration.run(arguments.out)


if __name__ == "__main__":
    try:
        main(parse_arguments())
    except (OSError, ValueError) as error:
        sys.exit(f"deltamed: {error}")
