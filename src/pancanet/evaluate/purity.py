"""What a tumour sample holds besides tumour cells, and the regulators that only reflect it."""

from dataclasses import replace

import numpy as np
import pandas as pd

from pancanet.data.cohort import NORMAL, Cohort
from pancanet.data.io.files import PathLike
from pancanet.data.normalise import complete_genes
from pancanet.errors import InputError
from pancanet.stats.design import Design, basis_of, design_of, remainder
from pancanet.stats.linear_model import fit_model
from pancanet.stats.tails import f_log_p

MEASURED, NORMAL_TISSUE = "measured purity", "normal tissue"
# Model-labelled from textbook biology. None is a transcription factor.
MARKERS = {
    "lymphocytes": "PTPRC CD2 CD3D CD3E CD247 CD48 CD52 CD27 CD96 LCK ITK IL2RG CCL5 GZMA NKG7 SH2D1A",
    "macrophages": "C1QA C1QB C1QC TYROBP FCER1G AIF1 CD163 CD14 CSF1R MS4A4A MS4A6A CD86 ITGB2 CYBB LAPTM5",
    "fibroblasts": "COL1A1 COL1A2 COL3A1 COL5A1 COL5A2 COL6A3 DCN LUM PDGFRB FBN1 FAP THBS2 CDH11 MMP2 POSTN",
    "blood vessels": "PECAM1 VWF CDH5 CLDN5 TIE1 TEK ROBO4 CLEC14A EMCN ESAM CD34 PTPRB S1PR1 RAMP2 MMRN2",
}
LEAST_MARKERS, LEAST_AGREEMENT = 4, 0.3
LEAST_TUMORS, LEAST_NORMALS, NORMAL_GENES = 8, 3, 100
MOST_OF_IT, RISES_WITH, CHANCE = 0.5, 0.5, 0.05


def composition(values: pd.DataFrame, samples: pd.DataFrame) -> pd.DataFrame:
    """Samples × whichever can be had of measured purity, each kind of cell's markers, and normal tissue.

    `samples` may have a `condition` and a `purity`, which is used if half of the tumours have one.
    """
    known = samples.reindex(values.index, columns=["condition", "purity"])
    values, is_tumor = complete_genes(values), known["condition"] != NORMAL
    if is_tumor.sum() < LEAST_TUMORS:
        return values[[]]
    scores = _cell_scores(values, is_tumor)
    if (~is_tumor).sum() >= LEAST_NORMALS:
        scores[NORMAL_TISSUE] = _normal_tissue(values, is_tumor)
    purity = pd.to_numeric(known["purity"][is_tumor], errors="coerce")
    if purity.count() >= max(len(purity) / 2, LEAST_TUMORS) and purity.std() > 0:
        # In a lymphoma or a sarcoma, one kind of marker is the tumour's own and rises with purity.
        scores = scores.loc[:, scores[is_tumor].corrwith(purity) < 2 / np.sqrt(purity.count())]
        scores.insert(0, MEASURED, purity.reindex(values.index).fillna(purity.mean()))
    return scores


def purity_marks(
    cohort: Cohort, clinical: pd.DataFrame, activity: pd.DataFrame | None = None
) -> pd.DataFrame:
    """By gene: the share of its variance among tumours that composition `explains`, and `follows_purity`.

    With samples × regulators of `activity`, that is marked instead. `attrs["note"]` says for a page what this rests on.
    """
    scaled = cohort.comparable
    scores = composition(scaled.expression, cohort.samples.join(clinical.filter(["purity"])))
    if activity is not None:
        scaled = replace(scaled, unfiltered=activity, expressed=activity.columns)
    tumors = scaled.tumors
    shares = _explained(tumors, scores.drop(columns=NORMAL_TISSUE, errors="ignore"))
    changes_with_cells = pd.Series(False, tumors.columns)
    if len(scaled.normals) >= LEAST_NORMALS and not (cells := scores.filter(list(MARKERS))).empty:
        design = design_of(cohort.samples["condition"][cohort.counted])
        changes_with_cells = carried_by_cells(scaled.expression, design, cells)
    if NORMAL_TISSUE in scores:
        # Normal tissue can only bring in the genes that it has more of.
        brought = tumors.columns[scaled.normals.median() > tumors.median()]
        shares[brought] = _explained(tumors[brought], scores)
    marks = pd.DataFrame({"explains": shares, "follows_purity": (shares > MOST_OF_IT) | changes_with_cells})
    marks.attrs["note"] = purity_note(scores)
    return marks


def read_marks(path: PathLike) -> pd.DataFrame:
    """What `purity_marks` gave for a cohort, with its note."""
    return pd.read_parquet(path)


def with_purity(table: pd.DataFrame, marks: pd.DataFrame) -> pd.DataFrame:
    """Add `follows_purity` to a table with a column `regulator`, or else indexed by regulator."""
    regulators = table.get("regulator", table.index)
    return table.assign(follows_purity=np.asarray(regulators.isin(marks.index[marks["follows_purity"]])))


def explained_by_composition(values: pd.DataFrame, design: Design, scores: pd.DataFrame) -> pd.Series:
    """For each column, whether over half of its difference goes once the samples' composition is allowed for.

    Only the `scores` that differ along the contrast can explain a difference, so only those enter the model.
    """
    p = fit_model(scores, design).plain_tests()["p"]
    differing = p[p < CHANCE].nsmallest(max(design.df - 2, 0)).index
    added = scores.loc[design.samples, differing].add_prefix("share of ")
    plain = fit_model(values, design)
    try:
        left = fit_model(values, design_of(design.contrast, design.covariates.join(added))).effects
    except InputError:  # The contrast is purity itself.
        return pd.Series(True, values.columns)
    kept = np.einsum("gi,gij,gj->g", left, plain.information, plain.effects)
    return pd.Series(kept < MOST_OF_IT * plain.explained, values.columns)


def carried_by_cells(values: pd.DataFrame, design: Design, cells: pd.DataFrame) -> pd.Series:
    """As `explained_by_composition`, between tumours and normals, for the columns that rise with a kind of cell.

    The two differ so much in their cells that any slight link within them, carried that far, explains a difference.
    """
    within = [design.residuals(part.loc[design.samples].to_numpy(np.float64)) for part in (values, cells)]
    own, others = (part / np.maximum(np.linalg.norm(part, axis=0), 1e-30) for part in within)
    rising = (own.T @ others).max(axis=1, initial=0) >= max(RISES_WITH, 3 / np.sqrt(design.df))
    return explained_by_composition(values.loc[:, rising], design, cells).reindex(
        values.columns, fill_value=False
    )


def purity_note(scores: pd.DataFrame) -> str:
    cells = [name for name in scores if name != MEASURED]
    sources = [f"the {MEASURED}"] * (MEASURED in scores)
    sources += [f"the share of {', '.join(cells)}, as estimated from the expression"] * bool(cells)
    if not sources:
        return (
            f"No regulator could be checked against purity. That needs {LEAST_TUMORS} tumours, and the marker genes "
            "of immune and stromal cells. Except in a comparison with normals, a `purity` column will do too."
        )
    return (
        "A regulator that follows purity (follows_purity) mostly reflects which cells are in the sample, and not "
        f"what the tumour cells do. This was judged by {' and '.join(sources)}."
    )


def _explained(values: pd.DataFrame, scores: pd.DataFrame) -> pd.Series:
    """Adjusted R², or 0 where the fit could be chance."""
    centred, terms = (np.nan_to_num(part - part.mean()) for part in (values, scores.loc[values.index]))
    basis = basis_of(terms)
    used, df = basis.shape[1], len(values) - basis.shape[1] - 1
    if not used or df < 1:
        return pd.Series(0.0, values.columns)
    total, left = ((part**2).sum(axis=0) + 1e-20 for part in (centred, remainder(centred, basis)))
    beyond_chance = f_log_p(np.maximum(total - left, 0) / used / (left / df), used, df) < np.log(CHANCE / 10)
    return pd.Series(np.where(beyond_chance, 1 - left / total * (len(values) - 1) / df, 0.0), values.columns)


def _cell_scores(values: pd.DataFrame, is_tumor: pd.Series) -> pd.DataFrame:
    """Each kind of cell's mean marker expression, if its markers rise and fall together among the tumours."""
    symbols = values.columns.astype(str).str.upper()
    scores = {}
    for kind, genes in MARKERS.items():
        markers = values.loc[:, symbols.isin(genes.split())]
        pairs = markers[is_tumor].corr().fillna(0).to_numpy()[np.triu_indices(markers.shape[1], 1)]
        if markers.shape[1] >= LEAST_MARKERS and np.median(pairs) >= LEAST_AGREEMENT:
            scores[kind] = markers.mean(axis=1)
    return pd.DataFrame(scores, values.index)


def _normal_tissue(values: pd.DataFrame, is_tumor: pd.Series) -> pd.Series:
    """How much normal tissue a sample can hold at most, from the genes that are most particular to it.

    A tumour may keep some of those genes, which would pass for normal tissue, so the lowest decide.
    """
    normal = values[~is_tumor].median()
    # Sorting whole is quicker than the partial sort of a quantile, which then has nothing left to do.
    low = np.quantile(np.sort(values[is_tumor].to_numpy().T), 0.25, axis=1, overwrite_input=True)
    genes = (normal - low).nlargest(NORMAL_GENES).index
    return (values[genes] - normal[genes]).quantile(0.1, axis=1)
