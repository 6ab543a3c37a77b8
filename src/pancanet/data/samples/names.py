"""What a sample's name says. Planning a run asks this too, so it needs no pandas."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from pancanet.errors import InputError, some

SOLID_NORMAL = "11"
_BARCODE = re.compile(
    r"(TCGA[-._]\w\w[-._][A-Z0-9]{4}|TARGET[-._]\d\d[-._][A-Z0-9]{6})(?:[-._](\d\d)([A-Z])?(?:[-._].*)?)?",
    re.I,
)
_GTEX = re.compile(r"GTEX[-.]([A-Z0-9]+)[-.].*")


class Barcode(NamedTuple):
    sample: str
    patient: str
    type: str = ""
    vial: str = ""


def parse_barcode(name: str) -> Barcode:
    """TCGA and TARGET barcodes are cut after the sample type. Any other name is a sample and a patient."""
    if match := _BARCODE.fullmatch(name):
        patient = re.sub(r"[._]", "-", match[1].upper())
        return Barcode(
            f"{patient}-{match[2]}" if match[2] else patient, patient, match[2] or "", match[3] or ""
        )
    if match := _GTEX.fullmatch(name):
        return Barcode(name.replace(".", "-"), f"GTEX-{match[1]}", SOLID_NORMAL)
    return Barcode(name, name)


def is_barcode(name: str) -> bool:
    return bool(_BARCODE.fullmatch(name))


def tumor_of(barcode: str, patients: Mapping[str, str]) -> str | None:
    """The tumour that is `barcode`, or whose patient is. `patients` has each tumour's.

    A sample's name goes before a patient's, and letter case counts only where it tells two apart.
    """
    names = {barcode, parse_barcode(barcode).sample}
    capitals = {name.upper() for name in names}
    for found in (
        [tumor for tumor in patients if tumor in names],
        [tumor for tumor, patient in patients.items() if patient in names],
        [tumor for tumor, patient in patients.items() if capitals & {tumor.upper(), patient.upper()}],
    ):
        if len(found) > 1:
            raise InputError(f"'{barcode}' could be {some(found)}. Name one of these tumours, exactly.")
        if found:
            return found[0]
    return None
