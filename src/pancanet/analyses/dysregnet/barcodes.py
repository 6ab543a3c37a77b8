"""Finding a patient's tumour by whichever name the user has."""

import pandas as pd

from pancanet.data.cohort import TUMOR
from pancanet.data.samples import parse_barcode
from pancanet.errors import InputError, some


def tumor_of(barcode: str, samples: pd.DataFrame) -> str | None:
    """The tumour that is `barcode`, or whose patient is. `samples` has `patient` and `condition`."""
    patients = samples["patient"][samples["condition"] == TUMOR]
    names = [barcode, parse_barcode(barcode).sample]
    found = patients.index[patients.index.isin(names) | patients.isin(names)]
    return found[0] if len(found) else None


def require_tumor(barcode: str, samples: pd.DataFrame, where: str) -> str:
    sample = tumor_of(barcode, samples)
    if sample is None:
        tumors = samples.index[samples["condition"] == TUMOR]
        raise InputError(
            f"'{barcode}' is neither a tumour of {where} nor a patient with one. Name one such as "
            f"{some(tumors, 3)}."
        )
    return sample
