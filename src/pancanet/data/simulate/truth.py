"""The planted network and the roles of its regulators."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

TFS = [f"SIMTF{number:02}" for number in range(1, 61)]
SIGNALLING = [f"SIMSIG{number:02}" for number in range(1, 41)]
REGULATORS = TFS + SIGNALLING
TARGETS = [f"SIMG{number:03}" for number in range(1, 900)]
ONCOGENE = "SIMONC"
GENES = [*REGULATORS, *TARGETS, ONCOGENE]
TISSUES = {"ALPHA": "ORGAN1", "BETA": "ORGAN1", "GAMMA": "ORGAN2"}
"""The healthy tissue in which each cancer arises."""


@dataclass(frozen=True)
class Roles:
    """What a cancer's special regulators do."""

    drivers: list[str]
    """More or less active in tumours, and expressed accordingly."""
    hidden: str
    """More active in tumours, most where the oncogene is mutated, with no change in its expression."""
    prognostic: list[str]
    """The first raises the hazard and the second lowers it."""
    mutated: list[str]
    """A mutation makes it lose its hold on its targets. The first is mutated more often in late stages."""


def roles(cancer: str) -> Roles:
    first = 10 * list(TISSUES).index(cancer)
    own = TFS[first : first + 10]
    return Roles(drivers=own[1:6], hidden=own[0], prognostic=own[1:3], mutated=own[6:9])


def role_table() -> pd.DataFrame:
    rows = [
        (gene, cancer, role)
        for cancer in TISSUES
        for role, genes in (
            ("driver", roles(cancer).drivers),
            ("hidden", [roles(cancer).hidden]),
            ("prognostic", roles(cancer).prognostic),
            ("mutated", roles(cancer).mutated),
        )
        for gene in genes
    ]
    return pd.DataFrame(rows, columns=["gene", "cancer", "role"])


def planted_network(rng: np.random.Generator) -> pd.DataFrame:
    """Drivers are hubs, a third of the regulated targets have two regulators, and a tenth have none."""
    table = role_table()
    hubs = table["gene"][table["role"] != "mutated"].unique()
    popularity = pd.Series(1.0, REGULATORS).mask(pd.Index(REGULATORS).isin(SIGNALLING), 0.6)
    popularity[table["gene"].unique()] = 2.0
    popularity[hubs] = 3.5
    edges = [
        (regulator, target, rng.uniform(0.7, 1.2), rng.choice([1, -1], p=[0.7, 0.3]))
        for target in TARGETS
        for regulator in rng.choice(
            REGULATORS, rng.choice(3, p=[0.1, 0.6, 0.3]), replace=False, p=popularity / popularity.sum()
        )
    ]
    return pd.DataFrame(edges, columns=["regulator", "target", "weight", "sign"])
