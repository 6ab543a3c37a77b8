"""Running a method on a cohort with the study's settings, and saving what it gives."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pancanet.analyses.dysregnet.patients import Patients
from pancanet.data.files import PathLike, read_result, write_table
from pancanet.errors import InputError
from pancanet.patients.calls import PatientNetworks, write_calls
from pancanet.patients.dysregnet import dysregnet
from pancanet.patients.lioness import lioness
from pancanet.patients.ssn import ssn

DYSREGNET_OPTIONS = ("direction", "alpha", "min_r2", "normality_alpha")


def fit(
    method: str, patients: Patients, template: pd.DataFrame, settings: Mapping[str, Any], **changed: Any
) -> PatientNetworks:
    """`settings` are the method's own. `changed` goes to DysRegNet alone."""
    try:
        if method == "ssn":
            return ssn(patients.controls, patients.cases, template, settings["alpha"])
        if method == "lioness":
            return lioness(patients.cases, template, settings["top"])
        options = {name: settings[name] for name in DYSREGNET_OPTIONS} | changed
        return dysregnet(patients.controls, patients.cases, template, patients.covariates, **options)
    except InputError as error:
        raise InputError(f"Cohort {patients.id}: {error}") from error


def save(networks: PatientNetworks, calls: PathLike) -> dict[str, float]:
    """Write `calls` and the tables beside it. Returns how much was called."""
    folder = Path(calls).parent
    write_calls(networks, calls)
    write_table(networks.network(), folder / "network.tsv.gz")
    for name, scores in (("regulator", networks.regulator_scores()), ("target", networks.target_scores())):
        write_table(scores.T.astype(np.float32), folder / f"{name}_scores.parquet")
    counts = {"edges_tested": len(networks.edges), "median_calls_in_tumours": networks.sizes().median()}
    if not networks.held_out:
        return counts
    held_out = pd.Series(networks.held_out)
    return counts | {
        "median_calls_in_held_out_normals": held_out.median(),
        "held_out_normals_with_a_call": (held_out > 0).mean(),
    }


def fit_cohort(
    method: str, patients: Patients, runs: Mapping[str, tuple[str, str, bool]], settings: Mapping[str, Any]
) -> pd.DataFrame:
    """`runs` gives each `calls.parquet` its template's name and file, and whether it is as published."""
    rows = []
    for calls, (name, path, published) in runs.items():
        networks = fit(method, patients, read_result(path), settings, as_published=published)
        form = {"form": "published" if published else "calibrated"} if method == "dysregnet" else {}
        rows.append({"template": name, **form, **save(networks, calls)})
    return pd.DataFrame(rows)
