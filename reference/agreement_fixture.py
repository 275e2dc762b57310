"""Write what independent libraries give for seeded random rating tables with gaps.

pip install numpy pandas scikit-learn statsmodels krippendorff pingouin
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
pingouin = import_module("pingouin")
stats = import_module("scipy.stats")
proportion = import_module("statsmodels.stats.proportion")
weightstats = import_module("statsmodels.stats.weightstats")

LIBRARIES = ["scikit-learn", "statsmodels", "krippendorff", "irrCAC", "pingouin", "scipy"]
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
            kappa = metrics.cohen_kappa_score(first, second, labels=categories, weights=weights)
            values["scikit-learn", f"{weights or 'cohen'}Kappa"] = kappa
    else:
        values["irrCAC", "congerKappa"] = plain.conger()["est"]["coefficient_value"]
    if design.missing == 0:
        counts, _ = inter_rater.aggregate_raters(table.astype(int), len(categories))
        values["statsmodels", "fleissKappa"] = inter_rater.fleiss_kappa(counts)
    return {key: float(value) for key, value in values.items()}


def results(table: Table, design: Design) -> list[Result]:
    """The estimates, and their standard errors from refitting without each patient."""
    patient = np.arange(UNITS) // UNITS_PER_PATIENT
    was_read = ~np.isnan(table).all(axis=1)
    refits = [estimates(table[patient != p], design) for p in np.unique(patient[was_read])]
    return [
        Result(
            *key,
            value,
            float(np.std([r[key] for r in refits]) * np.sqrt(len(refits) - 1)),
        )
        for key, value in estimates(table, design).items()
    ]


def large_sample_errors(table: Table, design: Design) -> list[dict[str, object]]:
    """Standard errors that treat each unit as a patient of its own."""
    categories = list(range(len(design.prevalence)))
    ordinal = design.scale == "ordinal"
    errors = {}
    if design.raters == 2:
        first, second = table[~np.isnan(table).any(axis=1)].astype(int).T
        counts = metrics.confusion_matrix(first, second, labels=categories)
        for weights in [None, "linear", "quadratic"] if ordinal else [None]:
            errors[f"{weights or 'cohen'}Kappa"] = inter_rater.cohens_kappa(counts, wt=weights).std_kappa
    if design.raters > 2 or design.missing > 0:
        for name, weighting in [("gwetAc1", "identity"), ("gwetAc2", "quadratic")][: 1 + ordinal]:
            found = irrcac.CAC(pandas.DataFrame(table), weighting, categories, digits=15).gwet()
            errors[name] = found["est"]["se"]
    return [{"name": name, "se": float(se)} for name, se in errors.items()]


def describe_measurements(raters: int, missing: float, decimals: int, seed: int) -> dict[str, object]:
    """Diameters with a bias for each rater. Whole millimetres give the ranks many ties."""
    rng = np.random.default_rng(seed)
    truth, bias = rng.lognormal(2.3, 0.4, (UNITS, 1)), rng.normal(0, 1, raters)
    table = np.round(truth + bias + rng.normal(0, 2, (UNITS, raters)), decimals)
    table[rng.random(table.shape) < missing] = np.nan
    found: list[dict[str, object]] = []

    def add(library: str, name: str, estimate: float, ci: list[float] | None = None) -> None:
        found.append({"library": library, "name": name, "estimate": float(estimate), "ci": ci})

    add("krippendorff", "krippendorffAlpha", krippendorff.alpha(table.T, level_of_measurement="interval"))
    rows = pandas.DataFrame(table).reset_index().melt("index")
    pingouin.options.update({key: None for key in pingouin.options if key.startswith("round")})
    iccs = pingouin.intraclass_corr(rows, "index", "variable", "value", nan_policy="omit")
    names = ["icc11", "icc21", "icc31", "icc1k", "icc2k", "icc3k"]
    for name, estimate, ci in zip(names, iccs["ICC"], iccs["CI95"], strict=True):
        add("pingouin", name, estimate, [float(bound) for bound in ci])
    if raters == 2:
        first, second = table[~np.isnan(table).any(axis=1)].T
        differences = weightstats.DescrStatsW(first - second, ddof=1)
        add("statsmodels", "bias", differences.mean, [float(bound) for bound in differences.tconfint_mean()])
        add("statsmodels", "lowerLimit", differences.mean - 1.96 * differences.std)
        add("statsmodels", "upperLimit", differences.mean + 1.96 * differences.std)
        for name in ["pearson", "spearman", "kendall"]:
            add("pingouin", name, pingouin.corr(first, second, method=name)["r"].iloc[0])
    return {"raters": [[None if np.isnan(v) else v for v in column] for column in table.T], "results": found}


def describe(design: Design, seed: int) -> dict[str, object]:
    table = draw_table(design, seed)
    return {
        "scale": design.scale,
        "categoryCount": len(design.prevalence),
        "raters": ["".join("." if np.isnan(v) else str(int(v)) for v in r) for r in table.T],
        "results": [asdict(result) for result in results(table, design)],
        "errors": large_sample_errors(table, design),
    }


def main() -> None:
    fixture = {
        "versions": {library: version(library) for library in LIBRARIES},
        "unitsPerPatient": UNITS_PER_PATIENT,
        "tables": [describe(design, seed) for seed, design in enumerate(DESIGNS)],
        "measurements": [
            describe_measurements(raters, missing, decimals, seed)
            for seed, (raters, missing, decimals) in enumerate(
                [(2, 0, 1), (2, 0.15, 0), (3, 0.1, 1), (5, 0.08, 0)]
            )
        ],
        "proportions": [
            {"count": count, "total": total, "ci": proportion.proportion_confint(count, total, method="beta")}
            for count, total in [(0, 50), (3, 50), (1, 4), (7, 7), (40, 20000)]
        ],
        "quantiles": [
            {"degrees": degrees, "t": stats.t.ppf(0.975, degrees), "f": stats.f.ppf(0.975, 7.5, degrees)}
            for degrees in [1, 3, 9, 99, 50000]
        ],
    }
    OUTPUT.write_text(json.dumps(fixture, allow_nan=False) + "\n")


if __name__ == "__main__":
    main()
