"""Samples drawn from the planted network: regulators have hidden activities, and targets follow them."""

import numpy as np
import pandas as pd
from scipy.special import expit

from pancanet.data.cohort import NORMAL, TUMOR
from pancanet.data.simulate.truth import GENES, ONCOGENE, REGULATORS, TARGETS, TFS, TISSUES, roles

TUMORS, MATCHED_NORMALS, HEALTHY_DONORS = 120, 40, 50
_SILENCED_GENES = 40


class Simulation:
    """The parameters that all cohorts share."""

    def __init__(self, network: pd.DataFrame, rng: np.random.Generator) -> None:
        self.rng = rng
        effects = (
            (network["weight"] * network["sign"]).groupby([network["regulator"], network["target"]]).sum()
        )
        self.effects = effects.unstack(fill_value=0).reindex(index=REGULATORS, columns=GENES, fill_value=0)
        self.baseline = pd.Series(rng.uniform(5, 9, len(GENES)), GENES)
        self.lengths = pd.Series(rng.integers(800, 6000, len(GENES)), GENES, name="length")
        # The last TFs tell the organs apart, in health as in cancer.
        self.organs = pd.DataFrame(0.0, sorted(set(TISSUES.values())), REGULATORS)
        self.organs.loc["ORGAN1", TFS[-8:-4]] = self.organs.loc["ORGAN2", TFS[-4:]] = 2.0

    def healthy(self, organ: str) -> dict[str, pd.DataFrame]:
        donors = pd.Index([f"{organ}-{number:03}" for number in range(1, HEALTHY_DONORS + 1)])
        activity = self._noise(donors, REGULATORS) + self.organs.loc[organ]
        return {"counts": self._counts(self._expression(activity, activity))}

    def cancer(self, cancer: str) -> dict[str, pd.DataFrame]:
        """A cohort's tables and samples × genes matrices, by kind."""
        rng, role = self.rng, roles(cancer)
        patients = pd.Index([f"{cancer}-{number:03}" for number in range(1, TUMORS + 1)])
        tumors, normals = patients + "-T", patients[:MATCHED_NORMALS] + "-N"
        organ = self.organs.loc[TISSUES[cancer]]
        # A tumour inherits part of its activities from the patient's normal tissue.
        inborn = self._noise(tumors, REGULATORS)
        variation = 0.7 * inborn + 0.7 * self._noise(tumors, REGULATORS)
        expressed = variation + organ
        expressed[role.drivers] += [2.0, -2.0, 2.0, 2.0, -2.0]

        stage = rng.choice([1, 2, 3, 4], TUMORS, p=[0.4, 0.15, 0.3, 0.15])
        mutated = pd.DataFrame(rng.random((TUMORS, len(GENES))) < 0.01, tumors, GENES)
        mutated[ONCOGENE] = rng.random(TUMORS) < 0.4
        mutated[role.mutated] = rng.random((TUMORS, len(role.mutated))) < 0.25
        mutated[role.mutated[0]] = rng.random(TUMORS) < np.where(stage >= 3, 0.7, 0.1)
        activity = expressed.copy()
        activity[role.hidden] += 1.0 + 1.5 * mutated[ONCOGENE]
        activity[role.mutated] -= 4.0 * mutated[role.mutated]

        silenced = pd.DataFrame(False, tumors, GENES)
        silenced[rng.choice(TARGETS, _SILENCED_GENES, replace=False)] = (
            rng.random((TUMORS, _SILENCED_GENES)) < 0.25
        )
        normal_activity = inborn.iloc[:MATCHED_NORMALS].set_axis(normals) + organ
        expression = pd.concat(
            [
                self._expression(activity, expressed) - 3.0 * silenced,
                self._expression(normal_activity, normal_activity),
            ]
        )
        copies = pd.DataFrame(
            rng.choice([-1, 0, 1], (TUMORS, len(GENES)), p=[0.05, 0.9, 0.05]), tumors, GENES
        )
        copies.loc[rng.random(TUMORS) < 0.1, role.hidden] = 2
        risk = variation[role.prognostic].to_numpy() @ [0.8, -0.6]
        cells = self._noise(tumors, [f"Simulated cell type {letter}" for letter in "ABCDEF"])
        cells.iloc[:, 0] += 1.5 * mutated[role.mutated[0]]
        return {
            "counts": self._counts(expression),
            "samples": self._clinical(patients, tumors, normals, stage, risk),
            "mutations": self._calls(mutated),
            "methylation": expit(-2 + 3.5 * silenced + 0.5 * self._noise(tumors, GENES)),
            "copy_number": copies,
            "protein": self._assay(expression, share=0.7, noise=0.6),
            "phosphoprotein": self._assay(expression, share=0.4, noise=0.9),
            "cell_scores": expit(cells - 2),
        }

    def _noise(self, samples: pd.Index, columns: list[str]) -> pd.DataFrame:
        return pd.DataFrame(self.rng.standard_normal((len(samples), len(columns))), samples, columns)

    def _expression(self, activity: pd.DataFrame, expressed: pd.DataFrame) -> pd.DataFrame:
        """On a log2 scale. A regulator's own transcript shows `expressed`, which may differ from its activity."""
        signal = activity @ self.effects + 0.5 * self._noise(activity.index, GENES)
        signal[REGULATORS] = expressed + 0.3 * self._noise(activity.index, REGULATORS)
        return self.baseline + 0.6 * signal

    def _counts(self, expression: pd.DataFrame) -> pd.DataFrame:
        depth = self.rng.uniform(0.6, 1.6, (len(expression), 1))
        means = np.exp2(expression) * self.lengths / 1000 * depth
        return pd.DataFrame(self.rng.poisson(means), expression.index, GENES)

    def _assay(self, expression: pd.DataFrame, share: float, noise: float) -> pd.DataFrame:
        """Another omics layer: part of the genes, with more noise and a few missing values."""
        genes = [gene for gene in GENES if gene in REGULATORS or self.rng.random() < share]
        values = expression[genes] + noise * self._noise(expression.index, genes)
        return values.mask(self.rng.random(values.shape) < 0.01)

    def _calls(self, mutated: pd.DataFrame) -> pd.DataFrame:
        """The last ten tumours were not sequenced."""
        calls = mutated.iloc[:-10].rename_axis(index="sample", columns="gene").stack()
        calls = calls[calls].index.to_frame(index=False)
        passenger = mutated.mean()[calls["gene"]].to_numpy() < 0.1
        silent = passenger & (self.rng.random(len(calls)) < 0.3)
        return calls.assign(effect=np.where(silent, "Silent", "Missense_Mutation"))

    def _clinical(
        self, patients: pd.Index, tumors: pd.Index, normals: pd.Index, stage: np.ndarray, risk: np.ndarray
    ) -> pd.DataFrame:
        rng = self.rng
        age = rng.normal(56 + 2 * stage, 10).round()
        table = pd.DataFrame(
            {
                "patient": patients,
                "age": age,
                "sex": rng.choice(["female", "male"], TUMORS),
                "race": rng.choice(["group a", "group b"], TUMORS, p=[0.7, 0.3]),
                "stage": np.array(["Stage I", "Stage II", "Stage III", "Stage IV"])[stage - 1],
                "subtype": pd.qcut(risk, 3, labels=["S1", "S2", "S3"]),
                "purity": rng.uniform(0.4, 0.95, TUMORS),
            }
        )
        matched = table.iloc[:MATCHED_NORMALS, :4].assign(sample=normals, condition=NORMAL)
        hazard = np.exp(risk + 0.02 * (age - 60) + 0.25 * (stage - 2))
        follow_up = rng.uniform(400, 3500, TUMORS)
        death = rng.exponential(2200 / hazard)
        for endpoint, days in (("OS", death), ("PFI", death * rng.uniform(0.3, 1, TUMORS))):
            table[endpoint] = (days <= follow_up).astype(int)
            table[f"{endpoint}_time"] = np.ceil(np.minimum(days, follow_up))
        return pd.concat([table.assign(sample=tumors, condition=TUMOR), matched]).set_index("sample")
