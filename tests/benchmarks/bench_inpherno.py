"""CPU time a gene for both of InPheRNo's steps, on one thread, beside the authors' code.

    python tests/benchmarks/bench_inpherno.py POOLED REGULATORS COHORT [SOURCE PYTHON]

POOLED is a study's inpherno/pooled.cancers/expression.parquet, REGULATORS one of its reference/regulators,
and COHORT is set against the rest. SOURCE is the authors' repository, and PYTHON an interpreter with PyMC 2.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

import pancanet as pn
from pancanet.analyses.inpherno.panel import cohort_of_rows
from pancanet.data.cohort import read_matrix
from pancanet.networks.inpherno import top_genes
from pancanet.networks.inpherno_candidates import candidate_regulators
from pancanet.networks.inpherno_model import fit_phenotype_shape
from pancanet.networks.inpherno_phenotype import phenotype_log_p

OUR_GENES, THEIR_GENES, THEIR_REPEATS = 1500, 21, 100


def their_seconds(source, python, expression, regulators, log_p, genes):
    """Step 1 and one repeat of step 2, and the pairs that step 1 selected."""
    spent = []
    with tempfile.TemporaryDirectory() as folder:
        pd.Series(regulators).to_csv(Path(folder, "tfs.csv"), index=False, header=False)
        expression[[*regulators, *genes]].T.to_csv(Path(folder, "expression.csv"))
        np.exp(log_p[genes]).to_csv(Path(folder, "p.csv"))
        shape = str(fit_phenotype_shape(log_p.to_numpy()))
        for script, *arguments in (
            ["InPheRNo_step1.py", "-id", ".", "-it", "tfs.csv", "-ie", "expression.csv", "-igp", "p.csv"],
            ["TRN_twostage.py", "-agp", shape, "-od", "."],
        ):
            before = os.times()
            command = [python, Path(source, script).resolve(), *arguments]
            subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
            spent.append(sum(os.times()[2:4]) - sum(before[2:4]))
        selected = pd.read_csv(Path(folder, "Results/Pvalue_gene_tf_tmp.csv"), index_col=0).stack()
    return np.array(spent), set(selected.index[selected >= 0])


def main(pooled, regulator_file, cohort, source=None, python=None):
    everyone = read_matrix(pooled)
    regulators = sorted(everyone.columns.intersection(pd.read_parquet(regulator_file)["gene"]))
    inside = cohort_of_rows(everyone) == cohort
    log_p = phenotype_log_p(everyone, inside)
    targets = top_genes(log_p, everyone.columns.difference(regulators), OUR_GENES)
    # Only the genes that the authors' code would be given.
    chosen = everyone[[*regulators, *targets]]
    pn.inpherno(chosen, regulators, inside, genes=5)
    runs = [
        (chosen, {}),
        (chosen.iloc[::10], {}),
        (chosen, {"full_posterior": True}),
        (chosen, {"cross_validate": True}),
    ]
    for expression, options in runs:
        start = time.process_time()
        pn.inpherno(expression, regulators, inside, **options)
        each = (time.process_time() - start) / len(targets)
        print(
            f"{len(expression)} samples, {len(regulators)} regulators, {options}: {each * 1000:.2f} ms a gene"
        )
    if source:
        # The difference between two runs leaves out their start-up and reading.
        genes = targets[:: len(targets) // THEIR_GENES][:THEIR_GENES]
        few, _ = their_seconds(source, python, everyone, regulators, log_p, genes[:1])
        many, theirs = their_seconds(source, python, everyone, regulators, log_p, genes)
        first, second = (many - few) / (len(genes) - 1) * [1, THEIR_REPEATS]
        print(f"The authors' code: {first:.2f} s + {second:.1f} s a gene")
        ours = set(candidate_regulators(chosen, regulators, genes).set_index(["target", "regulator"]).index)
        print(f"Step 1 selects {len(ours)} pairs, theirs {len(theirs)}, and both {len(ours & theirs)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
