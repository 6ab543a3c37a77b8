"""CPU seconds for each target, 1,000 trees and one thread, beside the R package.

    python tests/benchmarks/bench_genie3.py GENIE3_SOURCE EXPRESSION.tsv.gz

GENIE3_SOURCE is the R package's folder, with src/GENIE3.so compiled. EXPRESSION is genes × samples, on a log
scale, with at least 2,500 genes. TCGA normals are used before tumours.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

import pancanet as pn

R_PROGRAM = """
arguments <- commandArgs(TRUE)
suppressMessages(source(file.path(arguments[1], "R", "GENIE3.R")))
dyn.load(file.path(arguments[1], "src", "GENIE3.so"))
values <- as.matrix(read.delim(arguments[2], row.names = 1))
regulators <- seq_len(as.integer(arguments[3]))
spent <- system.time(GENIE3(values, rownames(values)[regulators], rownames(values)[-regulators]))
cat(spent[["user.self"]] + spent[["sys.self"]])
"""
SIZES = [(72, 1900), (32, 300), (144, 1600)]
OUR_TARGETS, THEIR_TARGETS = 200, 5


def their_seconds(source, expression, regulators):
    with tempfile.TemporaryDirectory() as folder:
        program, values = Path(folder, "run.R"), Path(folder, "expression.tsv")
        program.write_text(R_PROGRAM)
        expression.iloc[:, : regulators + THEIR_TARGETS].T.to_csv(values, sep="\t")
        printed = subprocess.check_output(["Rscript", program, source, values, str(regulators)])
    return float(printed) / THEIR_TARGETS


def our_seconds(expression, regulators):
    genes = expression.columns
    start = time.process_time()
    pn.genie3(expression, genes[:regulators], genes[regulators : regulators + OUR_TARGETS], edges=100_000)
    return (time.process_time() - start) / OUR_TARGETS


def main(source, path):
    matrix = pd.read_csv(path, sep="\t", index_col=0).dropna().T
    matrix = matrix.sort_index(key=lambda samples: samples.str[13] != "1", kind="stable")
    pn.genie3(matrix, matrix.columns[:5], matrix.columns[:1], trees=1)
    print("samples\tregulators\tR\tpancanet\tratio")
    for samples, regulators in SIZES:
        expression = matrix.head(samples)
        theirs, ours = their_seconds(source, expression, regulators), our_seconds(expression, regulators)
        print(f"{len(expression)}\t{regulators}\t{theirs:.3f}\t{ours:.4f}\t{theirs / ours:.0f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
