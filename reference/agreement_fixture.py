"""Write what independent libraries give for seeded random rating tables with gaps.

pip install numpy pandas scikit-learn statsmodels krippendorff
pip install --no-deps irrCAC
python reference/agreement_fixture.py
"""

import json
from dataclasses import asdict, dataclass
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

# These ship without complete types; every result passes through float().
pandas = import_module("pandas")
krippendorff = import_module("krippendorff")
irrcac = import_module("irrCAC.raw")
metrics = import_module("sklearn.metrics")
inter_rater = import_module("statsmodels.stats.inter_rater")

LIBRARIES = ["scikit-learn", "statsmodels", "krippendorff", "irrCAC"]
OUTPUT = Path(__file__).parents[1] / "lib/domain/agreement/libraries.fixture.json"
UNITS = 36
UNITS_PER_PATIENT = 3

Table = NDArray[np.float64]
"""Units by raters, with NaN for a missing read."""


@dataclass(frozen=True)
class Design:
    scale: Literal["nominal", "ordinal"]
    prevalence: list[float]
    raters: int
    missing: float


@dataclass(frozen=True)
class Result:
    library: str
    name: str
    estimate: float
    jackknife: float


DESIGNS = [
    Design("ordinal", [0.1, 0.2, 0.2, 0.3, 0.2], 2, 0.0),
    Design("ordinal", [0.1, 0.2, 0.2, 0.3, 0.2], 2, 0.2),
    Design("ordinal", [0.2, 0.0, 0.0, 0.3, 0.5], 2, 0.1),
    Design("ordinal", [0.0, 0.05, 0.05, 0.1, 0.8], 3, 0.25),
    Design("ordinal", [0.25, 0.25, 0.25, 0.25], 6, 0.5),
    Design("nominal", [0.8, 0.2], 2, 0.15),
    Design("nominal", [0.4, 0.3, 0.3], 4, 0.0),
    Design("nominal", [0.3, 0.0, 0.2, 0.1, 0.4], 5, 0.4),
]


def draw_table(design: Design, seed: int) -> Table:
    rng = np.random.default_rng(seed)
    size, shape = len(design.prevalence), (UNITS, design.raters)
    truth = rng.choice(size, (UNITS, 1), p=design.prevalence)
    guesses = rng.choice(size, shape, p=design.prevalence)
    table = np.where(rng.random(shape) < 0.7, truth, guesses).astype(np.float64)
    table[rng.random(shape) < design.missing] = np.nan
    return table


def estimates(table: Table, design: Design) -> dict[tuple[str, str], float]:
    """Each library's value for each statistic that it offers on this table."""
    categories = list(range(len(design.prevalence)))
    ordinal = design.scale == "ordinal"
    frame = pandas.DataFrame(table)
    plain = irrcac.CAC(frame, categories=categories, digits=15)
    values = {
        ("irrCAC", "percentAgreement"): plain.gwet()["est"]["pa"],
        ("irrCAC", "gwetAc1"): plain.gwet()["est"]["coefficient_value"],
        ("irrCAC", "fleissKappa"): plain.fleiss()["est"]["coefficient_value"],
        ("krippendorff", "krippendorffAlpha"): krippendorff.alpha(
            table.T, value_domain=categories, level_of_measurement=design.scale
        ),
    }
    if ordinal:
        band = np.abs(np.subtract.outer(categories, categories)) <= 1
        within = irrcac.CAC(frame, band.astype(float), categories, digits=15)
        quadratic = irrcac.CAC(frame, "quadratic", categories, digits=15)
        values["irrCAC", "withinOneAgreement"] = within.gwet()["est"]["pa"]
        values["irrCAC", "gwetAc2"] = quadratic.gwet()["est"]["coefficient_value"]
    if design.raters == 2:
        first, second = table[~np.isnan(table).any(axis=1)].astype(int).T
        for weights in [None, "linear", "quadratic"] if ordinal else [None]:
            kappa = metrics.cohen_kappa_score(
                first, second, labels=categories, weights=weights
            )
            values["scikit-learn", f"{weights or 'cohen'}Kappa"] = kappa
    if design.missing == 0:
        counts, _ = inter_rater.aggregate_raters(table.astype(int), len(categories))
        values["statsmodels", "fleissKappa"] = inter_rater.fleiss_kappa(counts)
    return {key: float(value) for key, value in values.items()}


def results(table: Table, design: Design) -> list[Result]:
    """The estimates, and their standard errors from refitting without each patient."""
    patient = np.arange(UNITS) // UNITS_PER_PATIENT
    was_read = ~np.isnan(table).all(axis=1)
    refits = [
        estimates(table[patient != p], design) for p in np.unique(patient[was_read])
    ]
    return [
        Result(
            *key,
            value,
            float(np.std([r[key] for r in refits]) * np.sqrt(len(refits) - 1)),
        )
        for key, value in estimates(table, design).items()
    ]


def describe(design: Design, seed: int) -> dict[str, object]:
    table = draw_table(design, seed)
    return {
        "scale": design.scale,
        "categoryCount": len(design.prevalence),
        "raters": [
            "".join("." if np.isnan(v) else str(int(v)) for v in r) for r in table.T
        ],
        "results": [asdict(result) for result in results(table, design)],
    }


def main() -> None:
    fixture = {
        "versions": {library: version(library) for library in LIBRARIES},
        "unitsPerPatient": UNITS_PER_PATIENT,
        "tables": [describe(design, seed) for seed, design in enumerate(DESIGNS)],
    }
    OUTPUT.write_text(json.dumps(fixture, allow_nan=False) + "\n")


if __name__ == "__main__":
    main()
