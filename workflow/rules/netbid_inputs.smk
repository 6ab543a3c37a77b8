"""The files that NetBID2's jobs read."""

from pancanet.analyses.netbid import comparisons as netbid_comparisons

NETBID = f"{RESULTS}/netbid/{{cohort}}"
NETBID_SAMPLE_SIZES = f"{RESULTS}/netbid/sample-sizes/{{comparison}}.parquet"
NETBID_SETTINGS = SETTINGS["netbid"] | {"seed": SETTINGS["seed"]}
NETBID_FIGURES = STUDY.content.get("netbid", {}).get("figures", {})
COMPARISONS = STUDY.content.get("comparisons", {})
NETBID_EXPERIMENTS = sorted({file for file in STUDY.simulated_files if Path(file).parent.name == "experiments"})

for place, name, known in [
    *((f"netbid.figures.{key}", name, COMPARISONS) for key, name in NETBID_FIGURES.items()),
    *((f"comparisons.{name}.cohort", spec["cohort"], STUDY.cohorts) for name, spec in COMPARISONS.items()),
    *(("netbid.networks", name, STUDY.cohorts) for name in STUDY.content.get("netbid", {}).get("networks", {})),
]:
    # A mirror that lacks a cohort's files leaves the cohort out.
    if name not in known and not any(absent.startswith(f"cohorts.{name}.") for absent in STUDY.absent):
        stop(f"The study, at {place}: there is no '{name}'. Name one of: {', '.join(known) or 'none'}.")


def netbid_specs(cohort):
    return netbid_comparisons.comparisons_of(STUDY.content, cohort)


def netbid_network_plan(cohort):
    return netbid_comparisons.network_plan(STUDY.content, cohort)


def netbid_sets(cohort):
    return netbid_comparisons.regulator_sets(STUDY.content, cohort)


def netbid_networks(cohort, published=False):
    """A cohort's network for each regulator set: the pipeline's own, unless the study asks for another."""
    if not netbid_network_plan(cohort):
        return {name: aracne_network(cohort, name, published) for name in netbid_sets(cohort)}
    folder = f"{NETBID.format(cohort=cohort)}/own-networks"
    return {name: f"{folder}/{name}/{'published/' * published}network.tsv.gz" for name in netbid_sets(cohort)}


def netbid_own_files(cohort):
    return [
        file
        for spec in netbid_specs(cohort).values()
        for files in [*spec.get("matrices", {}).values(), *map(spec.get, ("samples", "series", "platform", "footprints"))]
        for file in netbid_comparisons.listed(files or [])
    ]


def netbid_layers(cohort):
    specs = netbid_specs(cohort).values()
    used = {layer for spec in specs for layer in spec.get("layers", [])}
    used |= {"copy_number" for spec in specs if netbid_comparisons.mutated_genes(spec)}
    return {layer: path for layer, path in layers(cohort).items() if layer in used}


def netbid_plan(cohort, published=False):
    """What `load_analysis` takes."""
    specs = netbid_specs(cohort)
    return {
        "cohort": cohort,
        "specs": specs,
        "prepared": f"{NETBID.format(cohort=cohort)}/prepared",
        "networks": netbid_networks(cohort, published),
        "references": {kind: references(kind) for kind in ("gene_sets", "chip")},
        "sample_sizes": {
            name: NETBID_SAMPLE_SIZES.format(comparison=name) for name, spec in specs.items() if "sample_sizes" in spec
        },
    }


def netbid_plan_files(plan):
    groups = [plan["networks"], plan["sample_sizes"], *plan["references"].values()]
    return [plan["prepared"], *(path for paths in groups for path in paths.values())]


def netbid_paper_plans(wildcards):
    chosen = {COMPARISONS[name]["cohort"] for name in NETBID_FIGURES.values()}
    return [netbid_plan(cohort, published=True) for cohort in cohorts_for("netbid") if cohort in chosen]


def netbid_resource(wildcards):
    return {cohort: netbid_networks(cohort, published=True) for cohort in cohorts_for("netbid_networks")}
