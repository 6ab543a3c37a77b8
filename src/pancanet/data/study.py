"""A study file, checked, with its settings merged and each input resolved to a local path."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

from pancanet.data.schemas import Place, check, dotted, incomplete_places, places_of, read_yaml, retyped
from pancanet.data.sources import Source, short_hash
from pancanet.errors import InputError, some

DOWNLOADS = "resources/downloads"
REFERENCE_KINDS = ("regulators", "gene_sets", "chip", "drivers", "templates", "networks")
# These choose what to run, and change no result.
_SELECTORS = ("study", "mirror", "patient")


@dataclass
class Study:
    content: dict[str, Any]
    """The study file, with local paths in place of its paths, URLs and source names."""
    settings: dict[str, Any]
    mirror: Path | None
    downloads: dict[str, Source] = field(default_factory=dict)
    """By where each lands in the downloads folder."""
    simulated_files: list[str] = field(default_factory=list)
    local_files: list[str] = field(default_factory=list)
    absent: dict[str, str] = field(default_factory=dict)
    """The URLs that the mirror lacks, by their place in the study file."""

    @property
    def results(self) -> str:
        return f"results/{self.content['name']}"

    @property
    def cohorts(self) -> dict[str, dict[str, Any]]:
        return self.content["cohorts"]

    def cohort_files(self, cohort: str, key: str) -> list[str]:
        """The cohort's own files under `key`, else the study's."""
        files = self.cohorts[cohort].get(key, self.content.get(key, []))
        return [files] if isinstance(files, str) else files

    def gene_lengths(self, cohort: str) -> list[str]:
        return self.cohort_files(cohort, "gene_lengths") if self.cohorts[cohort]["units"] == "counts" else []

    def expression_facts(self, cohort: str) -> dict[str, Any]:
        """Just the keys that shape the cohort's matrix, so that the others can change without a rerun."""
        keys = ("cancer", "units", "log2_offset", "condition", "healthy", "tumor_types")
        return {key: value for key, value in self.cohorts[cohort].items() if key in keys}

    def layers(self, cohort: str) -> dict[str, str]:
        """The file of each further measurement that the cohort has."""
        about = self.cohorts[cohort]
        named = {key: about[key] for key in ("copy_number", "methylation", "cell_scores") if key in about}
        return named | about.get("omics", {})


def load_study(config: Mapping[str, Any], home: Path, command_line: Mapping[str, Any] | None = None) -> Study:
    """The study that `config` names. `home` holds the bundled studies, schemas and sources.

    The study's settings override `config`, and those given on the `command_line` override both.
    """
    # Snakemake leaves the values inside a mapping as text.
    typed = {key: retyped(value) for key, value in (command_line or {}).items() if isinstance(value, Mapping)}
    given = {**(command_line or {}), **typed}
    config = merged(config, given)
    settings_schema = read_yaml(home / "workflow/schemas/config.schema.yaml")
    study_schema = read_yaml(home / "workflow/schemas/study.schema.yaml")
    check(config, settings_schema, "config/config.yaml or --config")
    path = _study_path(str(config["study"]), home)
    content = read_yaml(path)
    check(content, study_schema, path)
    overrides = content.pop("settings", {})
    check(overrides, settings_schema, f"{path}, in settings")
    mirror = Path(config["mirror"]).expanduser() if config.get("mirror") else None
    if mirror and not mirror.is_dir():
        raise InputError(f"The mirror {mirror} is not a folder. Correct `--config mirror=`.")

    if not content.keys() & {"cohorts", "colorectal"}:
        raise InputError(f"{path} has no `cohorts`. Add one, with its `expression` and `units`.")
    for key in ("cohorts", *REFERENCE_KINDS):
        content.setdefault(key, {})
    if isinstance(content["regulators"], str):
        content["regulators"] = {"tf": content["regulators"]}
    for name, about in content["cohorts"].items():
        about.setdefault("cancer", name)
        if "tissue" in about and not content["cohorts"].get(about["tissue"], {}).get("healthy"):
            raise InputError(f"{path}, at cohorts.{name}.tissue: name a cohort that has `healthy: true`.")
    chosen = merged(merged(config, overrides), given)
    settings = {key: value for key, value in chosen.items() if key not in _SELECTORS}
    study = Study({"organism": "human", "simulated": False} | content, settings, mirror)
    _resolve_files(study, study_schema, path, read_yaml(home / "resources/sources.yaml"))
    return study


def merged(base: Mapping[str, Any], overrides: Mapping[str, Any]) -> dict[str, Any]:
    nested = {
        key: merged(base[key], value)
        for key, value in overrides.items()
        if isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
    }
    return {**base, **overrides, **nested}


def _study_path(study: str, home: Path) -> Path:
    bundled = {path.stem: path for path in sorted((home / "config/studies").glob("*.yaml"))}
    path = bundled.get(study, Path(study).expanduser())
    if not path.is_file():
        raise InputError(
            f"There is no study '{study}'. Give the path of a study file, or one of {some(bundled)}."
        )
    return path


def _resolve_files(study: Study, schema: dict[str, Any], path: Path, sources: Mapping[str, Any]) -> None:
    missing = []
    for place in places_of(study.content, schema, "file"):
        holder = _at(study.content, place[:-1])
        named, where = holder[place[-1]], f"{path}, at {dotted(place)}"
        scheme, _, rest = named.partition(":")
        if scheme == "simulation":
            local = f"{study.results}/simulation/{rest}"
            study.simulated_files.append(local)
            study.content["simulated"] = True
        elif scheme in ("source", "http", "https"):
            if scheme == "source" and rest not in sources:
                raise InputError(
                    f"{where}: resources/sources.yaml has no source '{rest}'. Use a path or a URL."
                )
            entry: Any = sources[rest] if scheme == "source" else {"urls": [named]}
            source = Source(tuple(entry["urls"]), entry.get("sha256"), entry.get("git_blob"))
            if study.mirror and not source.in_mirror(study.mirror):
                study.absent[dotted(place)] = source.urls[0]
                missing.append(place)
                continue
            # A mirror's copies are kept apart, so that they never pass for the provider's.
            origin = f"mirror-{short_hash(str(study.mirror.resolve()))}" if study.mirror else "web"
            local = f"{DOWNLOADS}/{origin}/{source.landing}"
            study.downloads[f"{origin}/{source.landing}"] = source
        else:
            file = path.parent / Path(named).expanduser()
            if not file.is_file():
                raise InputError(f"{where}: there is no file {file}. Paths are relative to the study file.")
            # One spelling, however the study file was named: a changed path would rerun its jobs.
            local = os.path.relpath(file.parent.resolve() / file.name)
            study.local_files.append(local)
        holder[place[-1]] = local
    _leave_out(study.content, missing, schema)
    if not (study.cohorts or "colorectal" in study.content) or not study.content.get("regulators"):
        raise InputError(
            f"The mirror {study.mirror} lacks files that {path} cannot do without: "
            f"{some(study.absent.values(), 3)}. Add them as <mirror>/<host>/<path>."
        )


def _at(content: Any, place: Sequence[Any]) -> Any:
    return reduce(getitem, place, content)


def _leave_out(content: dict[str, Any], places: list[Place], schema: dict[str, Any]) -> None:
    """Remove these entries, a list together with its item, and then whatever required them."""
    while places := [place for place in places if place]:
        for place in sorted(places, key=len, reverse=True):
            *parents, key = place[:-1] if isinstance(place[-1], int) else place
            _at(content, parents).pop(key, None)
        places = incomplete_places(content, schema)
