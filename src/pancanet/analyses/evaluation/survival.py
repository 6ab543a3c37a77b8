"""Which regulators' activities go with survival."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from pancanet.errors import some
from pancanet.evaluate.hazards import Adjustment, adjust, full_model, hazard_ratios
from pancanet.evaluate.survival import ENDPOINTS, enough_events, outcome_of
from pancanet.figures.bars import forest
from pancanet.figures.labels import plain
from pancanet.figures.style import BLUE, RED, new_figure
from pancanet.figures.survival import survival_curves
from pancanet.report.page import Page

SHOWN = 15


def add_survival(
    page: Page, activities: pd.DataFrame, clinical: pd.DataFrame, settings: Mapping[str, Any]
) -> list[str]:
    """`activities` is tumours × regulators. Returns the first endpoint's regulators, strongest first."""
    strongest: list[str] = []
    for endpoint in settings["endpoints"]:
        title, outcome = ENDPOINTS[endpoint], outcome_of(clinical.reindex(activities.index), endpoint)
        adjustment = adjust(outcome, clinical, settings["covariates"])
        if outcome.empty:
            page.left_out(title, f"follow-up in the clinical data ({endpoint} and {endpoint}_time)")
        elif not enough_events(adjustment.outcome):
            events, usable = outcome["event"].sum(), adjustment.outcome["event"].sum()
            lost = f", {usable} of them in patients with known {some(adjustment.used)}" * int(usable < events)
            page.left_out(title, f"more than ten events, and this cohort has {events}{lost}")
        elif (table := hazard_ratios(activities, adjustment)).empty:
            page.left_out(title, "a regulator with enough targets for an activity (evaluation.min_targets)")
        else:
            page.heading(title)
            _add_screen(page, endpoint, table, adjustment, len(outcome), settings["fdr"])
            _add_best(page, endpoint, activities[table.index[0]], adjustment)
            strongest = strongest or list(table.index)
    return strongest


def _add_screen(
    page: Page, endpoint: str, table: pd.DataFrame, adjustment: Adjustment, followed: int, fdr: float
) -> None:
    best, events = table.iloc[0], adjustment.outcome["event"].sum()
    adjusted = f"adjusted for {some(adjustment.used, 10)}" if adjustment.used else "unadjusted"
    passing = (table["q"] < fdr).sum()
    strongest = (
        f" The strongest is {best.name}: hazard ratio {best['hazard_ratio']:.2f} per standard deviation, "
        f"q = {best['q']:.2g}."
    )
    page.finding(
        f"{ENDPOINTS[endpoint]} goes with the activity of {passing:,} of {len(table):,} regulators "
        f"(q < {fdr:g}; {adjusted}; {events} events).{strongest if passing else ''}"
    )
    notes = [f"{len(adjustment.outcome)} of the {followed} patients with follow-up have every covariate."]
    notes += [f"Not adjusted for {name}: {reason}." for name, reason in adjustment.skipped.items()]
    if events < 10 * (adjustment.design.shape[1] + 1):
        notes.append("With under ten events for each term of the model, the estimates are rough.")
    page.text(" ".join(notes))
    page.table(f"cox_{endpoint}", table, f"A Cox model for each regulator's activity, {adjusted}.")
    figure, axes = new_figure(4.2, 3.4)
    forest(axes, table.head(SHOWN), label="Hazard ratio per SD of activity")
    page.figure(
        f"hazards_{endpoint}", figure, table.head(SHOWN), "The smallest p-values, with 95% intervals."
    )


def _add_best(page: Page, endpoint: str, activity: pd.Series, adjustment: Adjustment) -> None:
    activity = activity[adjustment.outcome.index]
    halves = (activity > activity.median()).map({True: "High", False: "Low"})
    figure, axes = new_figure(4.6, 3.8)
    colours = {"High": RED, "Low": BLUE}
    curves = survival_curves(axes, adjustment.outcome, halves, label=ENDPOINTS[endpoint], colours=colours)
    axes.set_title(plain(f"{activity.name} activity"))
    caption = (
        f"Patients split at the median activity of {activity.name}. It was chosen as the best of all "
        "regulators, so the log-rank P overstates the evidence: go by its q."
    )
    page.figure(f"kaplan_meier_{endpoint}", figure, curves, caption)
    model = full_model(activity, adjustment)
    if model is None:
        page.text(
            f"The model of {activity.name} does not converge: one term separates the patients with events."
        )
    else:
        caption = f"The whole model of {activity.name}. p_proportional tests for a constant hazard ratio."
        page.table(f"model_{endpoint}", model, caption)
