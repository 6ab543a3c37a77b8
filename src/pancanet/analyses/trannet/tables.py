"""All that is measured on one cohort's network. The cohort's page and the paper's figures both draw on it."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from pancanet.data.files import PathLike, read_result
from pancanet.evaluate.enrichment import GeneSets
from pancanet.evaluate.functional_edges import functional_overlap
from pancanet.evaluate.prediction import IN_FOLD, MATCHED, PUBLISHED, compare_errors, gene_errors, top_count
from pancanet.evaluate.ranked_list import minimum_hypergeometric
from pancanet.networks.network import regulons
from pancanet.networks.trannet_nodes import COMPONENT
from pancanet.stats.overlap import log_overlap_p

Tables = dict[str, pd.DataFrame]
TOP = 10
# GOrilla's default limit for reporting a term, and the paper's for KEGG.
GO_P, PATHWAY_Q = 1e-3, 0.01
TERM_COLUMNS = ["list", "library", "term", "size", "overlap", "fold", "p", "q", "genes"]


def read_tables(paths: Mapping[str, PathLike | list[PathLike]]) -> Tables:
    """Each table by name. A list of files holds the parts of one, some of which may be empty."""
    tables = {}
    for name, files in paths.items():
        parts = [read_result(file) for file in (files if isinstance(files, list) else [files])]
        tables[name] = pd.concat([part for part in parts if len(part)] or parts, ignore_index=True)
    return tables


def cohort_tables(
    fit: Tables,
    go: Tables,
    pathways: Tables,
    functional: pd.DataFrame | None,
    percent: float,
    permutations: int,
    seed: int,
) -> Tables:
    """`fit` has the tables of `fit_cohort`, and the leave-one-out's `by_patient` and `by_gene`."""
    potentials, tests = fit["potentials"], fit["nodes"]
    genes = potentials[~potentials["regulator"].str.startswith(COMPONENT)]
    names = pd.Index(genes["regulator"])
    prediction = compare_errors(fit["by_patient"])
    published = prediction[(prediction["form"] == PUBLISHED) & (prediction["pairing"] == MATCHED)]
    best = published.sort_values("t_permuted", ascending=False)["percent"].iloc[0]
    errors = gene_errors(fit["by_gene"], IN_FOLD, percent).merge(
        gene_errors(fit["by_gene"], PUBLISHED, best)[["gene", "error", "mean_error"]],
        on="gene",
        suffixes=("", "_as_published"),
    )
    errors = errors[errors["gene"].isin(names)].sort_values("gain", ascending=False)
    components = tests[tests["node"] & (tests["kind"] == "component")]
    summary = {
        "patients": published["patients"].iloc[0],
        "differential_genes": len(genes),
        "other_genes": (tests["kind"] == "gene").sum() - len(genes),
        "components": ", ".join(f"{name} (q = {q:.2g})" for name, q in components[["name", "q"]].to_numpy()),
        "nodes": len(potentials),
        "edges": len(fit["network"]),
        "go_libraries": sum(name.startswith("go_") for name in go),
        "best_percent": best,
        **_stability(potentials, fit["alternative_potentials"], top_count(best, len(potentials))),
    }
    random = np.zeros(0, np.int64)
    if functional is not None:
        overlap, random = functional_overlap(fit["network"], functional, names, permutations, seed)
        summary |= overlap

    # Predictors without a target tie at the end of their list.
    ranked = {
        "predictors": (names, int((genes["potential"] > 0).sum())),
        "well predicted": (errors["gene"], len(errors)),
        "well predicted, as published": (errors.sort_values("error_as_published")["gene"], len(errors)),
    }
    go_terms = []
    for library, sets in _libraries(go, names).items():
        found = [
            minimum_hypergeometric(list(order), sets.sets, most).assign(list=name)
            for name, (order, most) in ranked.items()
        ]
        found.append(sets.enrich_each({"self-predictors": fit["self_predictors"]["gene"]}, "list"))
        go_terms += [table[table["p"] < GO_P].assign(library=library) for table in found]
    leading = [*names[:TOP], *components["name"]]
    targets = regulons(fit["network"][fit["network"]["regulator"].isin(leading)])
    target_terms = [
        sets.enrich_each(targets, "list").assign(library=library).query(f"q < {PATHWAY_Q}")
        for library, sets in _libraries(pathways, names).items()
    ]
    return {
        "summary": pd.DataFrame([summary]),
        "prediction": prediction,
        "gene_errors": errors,
        "random_overlaps": pd.DataFrame({"shared_edges": random}),
        "go_terms": _terms(go_terms),
        "target_pathways": _terms(target_terms),
    }


def _stability(main: pd.DataFrame, alternative: pd.DataFrame, selected: int) -> dict[str, float]:
    """How two networks' top predictors agree. Components of different genes are not the same node."""
    first, second = (table["regulator"].iloc[:selected] for table in (main, alternative))
    overlap = int((first.isin(second) & ~first.str.startswith(COMPONENT)).sum())
    union = len(first) + len(second) - overlap
    universe = max(len(main), len(alternative), union)
    return {
        "alternative_nodes": len(alternative),
        "selected": selected,
        "overlap": overlap,
        "overlap_share": overlap / selected,
        "jaccard": overlap / union,
        "overlap_log10_p": float(log_overlap_p(overlap, len(first), len(second), universe) / np.log(10)),
    }


def _libraries(libraries: Tables, genes: pd.Index) -> dict[str, GeneSets]:
    """With the nodes as the background. A few nodes may well be in no set at all."""
    return {
        name: GeneSets(table, genes) for name, table in libraries.items() if table["gene"].isin(genes).any()
    }


def _terms(parts: list[pd.DataFrame]) -> pd.DataFrame:
    found = [part[TERM_COLUMNS] for part in parts if len(part)]
    return pd.concat(found or [pd.DataFrame(columns=TERM_COLUMNS)]).sort_values("p", ignore_index=True)
