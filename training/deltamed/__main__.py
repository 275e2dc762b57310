"""Trains the compact DeltaMed model on a CPU and exports it."""

import argparse
import random
import sys
from pathlib import Path

import SimpleITK as sitk
import torch

from .chests import load_chest, load_pair, scan_files, scan_name
from .export import export_model
from .fit import fit
from .network import DeltaMed
from .nodules import load_nodules
from .parity import write_parity_fixture


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m deltamed", description=__doc__)
    add = parser.add_argument
    add("--chests", type=Path, required=True, help="a folder of chest CT scans")
    add("--nodules", type=Path, required=True, help="a folder with image/ and mask/, named PATIENT_*")
    add("--out", type=Path, required=True, help="the model folder to write")
    add("--pair", type=Path, action="append", default=[], help="a folder of two same-day scans; repeatable")
    add("--leave-out", action="append", default=[], metavar="NAME", help="a chest to keep for testing")
    add("--steps", type=int, default=4000)
    add("--seed", type=int, default=1)
    add("--threads", type=int, default=1)
    add("--checkpoint", type=Path, help="where to keep PyTorch's weights as training goes")
    add("--start-from", type=Path, help="a checkpoint to go on from; with --steps 0 it is only exported")
    add("--parity-fixture", type=Path, help="where to write PyTorch's answer for the parity tests")
    return parser.parse_args()


def main(arguments: argparse.Namespace) -> None:
    random.seed(arguments.seed)
    torch.manual_seed(arguments.seed)
    torch.set_num_threads(arguments.threads)
    # Far from any lesion the gradients underflow, and denormal numbers are slow.
    torch.set_flush_denormal(True)
    sitk.ProcessObject.SetGlobalDefaultNumberOfThreads(arguments.threads)

    files = scan_files(arguments.chests)
    if unknown := set(arguments.leave_out) - {scan_name(path) for path in files}:
        raise ValueError(f"{arguments.chests} has no chest named {', '.join(sorted(unknown))}.")
    chests = [load_chest(path) for path in files if scan_name(path) not in arguments.leave_out]
    pairs = [load_pair(folder) for folder in arguments.pair]
    nodules, held_out_patients = load_nodules(arguments.nodules)
    if not nodules or not chests + pairs:
        raise ValueError("No chest or no nodule is left to train on.")

    network = DeltaMed()
    if arguments.start_from:
        network.load_state_dict(torch.load(arguments.start_from))

    def save_checkpoint() -> None:
        if arguments.checkpoint:
            torch.save(network.state_dict(), arguments.checkpoint)

    if arguments.steps:
        fit(network, chests + pairs, nodules, arguments.steps, save_checkpoint)
        save_checkpoint()
    trained_on = (
        f"{len(nodules)} real lung nodules and some drawn ones, pasted at changing sizes into the chest CT "
        f"of {len(chests) + len(pairs)} patients, with simulated changes of breath, alignment and scanner."
    )
    held_out = {"chests": arguments.leave_out, "nodulePatients": held_out_patients}
    export_model(network, arguments.out, trained_on, held_out)
    if arguments.parity_fixture:
        write_parity_fixture(network, arguments.out / "model.onnx", arguments.parity_fixture)


if __name__ == "__main__":
    try:
        main(parse_arguments())
    except (OSError, ValueError) as error:
        sys.exit(f"deltamed: {error}")
