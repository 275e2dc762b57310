"""Recompute the validation and agreement tables from the ratings, with public libraries.

    pip install -r requirements.txt
    python recompute.py [--json]

Prints each estimate beside DeltaRead's, and exits with 1 if any differs by more than 1e-9.
"""

import json
import math
import sys
import warnings
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import krippendorff
import numpy as np
import pandas as pd
import pingouin
from irrCAC.raw import CAC
from sklearn.metrics import cohen_kappa_score

HERE = Path(__file__).parent
TOLERANCE = 1e-9

Address = tuple[str, str, str]
"""A cell's table, row and column, as in tables/estimates.csv."""


def read(name: str) -> pd.DataFrame:
    """A CSV file as text, without the apostrophes that keep a spreadsheet from running it."""
    table = pd.read_csv(HERE / name, dtype=str, keep_default_na=False, encoding="utf-8-sig")
    return table.replace(r"^'(?=\s*[=+\-@]|[\t\r])", "", regex=True)


def share_within(table: pd.DataFrame, steps: int) -> float:
    """The mean, over units, of the share of their pairs of reads that are at most so far apart."""
    reads = (row[~np.isnan(row)] for row in table.to_numpy())
    shares = [
        np.mean([abs(a - b) <= steps for a, b in combinations(own, 2)]) for own in reads if len(own) > 1
    ]
    return float(np.mean(shares))


def icc21(table: pd.DataFrame) -> float:
    complete = table.dropna()
    if len(complete) < 2 or complete.size < 5:  # pingouin needs five values.
        return math.nan
    rows = complete.reset_index().melt("item", var_name="reader")
    return float(pingouin.intraclass_corr(rows, "item", "reader", "value")["ICC"].iloc[1])


def agreement(table: pd.DataFrame, scale: str, size: int) -> dict[str, float]:
    """`table` has a row for each unit and a column for each reader: measurements, or places on the scale."""
    found = {"n": float((table.count(axis=1) > 1).sum()), "percentAgreement": share_within(table, 0)}
    if scale == "text":
        return found
    places = list(range(size))
    varies = np.unique(table[table.count(axis=1) > 1].stack().dropna()).size > 1
    domain = None if scale == "interval" else places
    alpha = (
        krippendorff.alpha(table.T.to_numpy(), value_domain=domain, level_of_measurement=scale)
        if varies
        else math.nan
    )
    found["krippendorffAlpha"] = alpha
    if scale == "interval":
        return found | {"kappa": icc21(table)}

    weights = "quadratic" if scale == "ordinal" else None
    if scale == "ordinal":
        found["withinOneAgreement"] = share_within(table, 1)
    # irrCAC cannot take a single unit. Listing each unit twice changes none of its estimates.
    units = pd.concat([table, table], ignore_index=True) if len(table) == 1 else table
    if table.shape[1] == 2:
        first, second = table.dropna().astype(int).T.to_numpy()
        found["kappa"] = (
            cohen_kappa_score(first, second, labels=places, weights=weights) if varies else math.nan
        )
    elif table.stack().nunique() > 1:
        found["kappa"] = CAC(units, categories=places, digits=15).fleiss()["est"]["coefficient_value"]
    found["gwet"] = CAC(units, weights or "identity", places, digits=15).gwet()["est"]["coefficient_value"]
    return found


def recompute() -> Iterator[tuple[Address, float]]:
    ratings = read("data/ratings.csv")
    high, same = [], []
    for field in read("data/fields.csv").itertuples():
        own = ratings[ratings["field"] == field.field]
        categories = [str(category) for category in json.loads(field.categories)] or sorted(set(own["value"]))
        places = {category: place for place, category in enumerate(categories)}
        own = own.assign(
            value=own["value"].astype(float) if field.scale == "interval" else own["value"].map(places)
        )
        table = own.pivot(index="item", columns="reader", values="value").astype(float)
        compared = table[table.count(axis=1) > 1]

        if field.wording:  # An item of the rubric.
            lowest = 1 if field.scale == "ordinal" else 0
            for reader, mean in [*table.mean().items(), ("all", own["value"].mean())]:
                yield ("validation", field.field, reader), lowest + mean
            if field.scale == "ordinal":
                high += list(lowest + compared.min(axis=1) >= 4)
            else:
                same += list(compared.nunique(axis=1) == 1)
        if len(compared) > 0:
            for column, value in agreement(table, field.scale, len(categories)).items():
                yield ("agreement", field.field, column), value
    for row, outcomes in [("pooled.high", high), ("pooled.same", same)]:
        if outcomes:
            yield ("validation", row, "all"), float(np.mean(outcomes))


def main() -> int:
    warnings.simplefilter("ignore", RuntimeWarning)  # The libraries divide by zero where all reads agree.
    recomputed = dict(recompute())
    results = []
    for cell in read("tables/estimates.csv").itertuples():
        if cell.table in ("validation", "agreement"):
            value = float(recomputed.get((cell.table, cell.row, cell.column), math.nan))
            ours = value if math.isfinite(value) else None
            theirs = float(cell.estimate) if cell.estimate else None
            matches = ours == theirs if ours is None or theirs is None else abs(ours - theirs) <= TOLERANCE
            address = {"table": cell.table, "row": cell.row, "column": cell.column}
            results.append(address | {"recomputed": ours, "deltaread": theirs, "matches": matches})

    differing = sum(not result["matches"] for result in results)
    if "--json" in sys.argv:
        print(json.dumps(results))
    else:
        print(pd.DataFrame(results).to_string(index=False, na_rep="undefined"))
        print(f"\n{len(results) - differing} of {len(results)} figures match.")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
