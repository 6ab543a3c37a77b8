"""Finding a patient's tumour by whichever name the user has."""

from collections.abc import Iterable
from difflib import get_close_matches

import pandas as pd

from pancanet.data.cohort import TUMOR
from pancanet.data.samples.names import is_barcode, parse_barcode, tumor_of
from pancanet.errors import InputError, some


def has_tcga_names(samples: pd.DataFrame) -> bool:
    """Whether some tumour, or its patient, is named by a barcode of TCGA."""
    patients = samples["patient"][samples["condition"] == TUMOR]
    return any(is_barcode(name) and name.startswith("TCGA") for name in [*patients.index, *patients])


def require_tumor(barcode: str, samples: pd.DataFrame, where: str) -> str:
    sample = tumor_of(barcode, samples["patient"][samples["condition"] == TUMOR].to_dict())
    if sample is None:
        raise InputError(not_found(barcode, [samples], where))
    return sample


def not_found(barcode: str, cohorts: Iterable[pd.DataFrame], where: str) -> str:
    """The message for a name that is in none of these cohorts' samples."""
    advice = _advice(barcode, pd.concat(cohorts))
    return f"'{barcode}' is neither a tumour of {where} nor a patient with one. {advice}"


def _advice(barcode: str, samples: pd.DataFrame) -> str:
    tumors = samples.index[samples["condition"] == TUMOR].unique()
    name = parse_barcode(barcode).sample
    if name in samples.index:
        own = samples.index[samples["patient"].isin(samples["patient"].loc[[name]])].intersection(tumors)
        return "It is a normal sample" + (f"; that patient's tumour is {own[0]}." if len(own) else ".")
    holding = tumors[tumors.str.upper().str.contains(name.upper(), regex=False)]
    if len(holding):
        return f"It is part of {some(holding, 3)}. Give the whole name."
    close = get_close_matches(name, samples["patient"][samples["condition"] == TUMOR].unique(), 3, 0.8)
    return f"Did you mean {' or '.join(close)}?" if close else f"Name one such as {some(tumors, 3)}."
