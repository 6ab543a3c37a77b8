"""The real patients of the colorectal paper's two series, for `simulate_geo`."""

import pandas as pd


def real_patients(folder):
    """Their simulated expression is unrelated to their outcomes."""
    patients = {}
    for accession in ("GSE17536", "GSE14333"):
        table = pd.read_csv(
            folder / f"{accession}.sample-metadata.csv.gz", index_col=0, keep_default_na=False
        )
        every_third = pd.Series(pd.RangeIndex(len(table)) % 3 == 0)
        patients[accession] = (table.filter(like="characteristics_ch1"), every_third)
    return patients
