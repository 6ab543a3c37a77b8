"""Write a study of the colorectal paper's size in GEO's format: real sample metadata, simulated values.

    PYTHONPATH=tests python tests/benchmarks/bench_colorectal.py METADATA_FOLDER OUTPUT_FOLDER
    snakemake colorectal --cores 2 --config study=OUTPUT_FOLDER/study.yaml

Each job's log ends with its CPU seconds and peak memory.
"""

import sys
from pathlib import Path

import yaml
from geo_metadata import real_patients

from pancanet.data.simulate.geo import FILES, simulate_geo

metadata, folder = map(Path, sys.argv[1:3])
simulate_geo(folder, probes=54_675, regulator_probes=2_155, patients=real_patients(metadata))
training, test, platform, regulators, signature, masters = FILES
study = {
    "name": "geo-size",
    "simulated": True,
    "regulators": regulators,
    "colorectal": {
        "signature": signature,
        "truth": masters,
        "training": {"series": training, "platform": platform},
        "test": {"series": test, "platform": platform},
    },
}
(folder / "study.yaml").write_text(yaml.safe_dump(study))
