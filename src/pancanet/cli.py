"""The `pancanet` command. It imports only what the chosen subcommand needs, so that it starts at once."""

import argparse
import os
import re
import runpy
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pancanet import system
from pancanet.errors import InputError

_PROFILES = "workflow/profiles/"
_ONE_BAR, _ITS_OUTPUT = ["--logger", "pancanet"], "--snakemake-output"
# Beside the previews, Snakemake's options whose whole answer is what it says.
_RUNS_NO_JOB = re.compile(
    r"-t|--(touch|unlock|lint|(conda-|container-)?cleanup|delete|containerize|generate).*|--.*-only"
)
_SETS_CORES = re.compile(r"-[pkFf]*[cje].*|--(cores|jobs|executor|workflow-profile).*")
_CORES_KEY = re.compile(rb"""(?<![\w-])(cores|jobs|executor)["']?\s*:""")
_PANCANET = [sys.executable, "-c", "from pancanet.cli import main; main()"]


def snakefile() -> Path:
    from pancanet.study.paths import home

    return home() / "Snakefile"


def main() -> None:
    parser = _parser()
    options, rest = parser.parse_known_args()
    if rest and options.command not in ("run", "check"):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    with _plain_endings(system.RUN_STOPPED if options.command == "run" else "Stopped."):
        match options.command:
            case "example":
                from pancanet.data.simulate.example import write_example

                print("Wrote simulated data:", *write_example(options.folder))
            case "init":
                _init(options)
            case "check":
                _choose_cache()
                _check(rest)
            case "run":
                _choose_cache()
                _run(rest, options.snakemake_output)
            case "settings":
                from pancanet.study.manual import settings_manual, settings_page

                print(settings_page() if options.markdown else settings_manual(options.schema))
            case "export":
                from pancanet.api.exports import export_file

                print(*export_file(options.network, options.output, options.regulators), sep="\n")
            case "explore":
                from pancanet.explorer.server import serve

                serve(options.results, options.port, options.outdated)


def _run(arguments: list[str], its_output: bool) -> None:
    """Snakemake in this process, and again without any download that turned out to be unreadable."""
    from pancanet.study.outlook import FOLLOWERS
    from pancanet.study.run import UNFINISHED, previews
    from pancanet.terminal.session import SESSIONS, Session

    system.need_writable(Path(".snakemake"))
    os.environ[system.PLAIN_ENDINGS] = "1"
    has_bar = not (its_output or previews(arguments) or any(map(_RUNS_NO_JOB.fullmatch, arguments)))
    sys.argv[1:] = [*_ONE_BAR * has_bar, *_snakemake_arguments(arguments)]
    session, succeeded = Session(sys.stderr), False
    SESSIONS.append(session)
    FOLLOWERS.append(session)
    try:
        runpy.run_module("snakemake", run_name="__main__", alter_sys=True)
    except SystemExit as ending:
        succeeded = not ending.code
        raise
    finally:
        session.end(succeeded)
        runs = list(UNFINISHED)
        if [run for run in runs if run.finish(goes_on=True)] and not system.INTERRUPTED.is_set():
            sys.exit(subprocess.call([*_PANCANET, "run", *arguments, *[_ITS_OUTPUT] * its_output]))
        session.explain_failure(any(run.has_message for run in runs))
        SESSIONS.clear()
        FOLLOWERS.clear()


@contextmanager
def _plain_endings(stopped: str) -> Iterator[None]:
    try:
        with system.noticing_interrupts():
            yield
    except KeyboardInterrupt:
        print(f"\n{stopped}", file=sys.stderr)
        sys.exit(system.INTERRUPTED_STATUS)
    except InputError as error:
        sys.exit(system.printable(f"Error: {error}"))
    except OSError as error:
        sys.exit(system.printable(f"Error: {system.system_fault(error) or error}"))


def _choose_cache() -> None:
    """Many clusters' home folders are read-only. The working folder then holds what jobs cache."""
    from platformdirs import user_cache_path

    from pancanet.study.tcga_reference import HOME_VARIABLE, shared_home

    os.environ[HOME_VARIABLE] = str(shared_home())  # A reference that is there can still be read.
    spare = Path(".snakemake/cache").absolute()
    caches = [("XDG_CACHE_HOME", user_cache_path(name)) for name in ("snakemake/source-cache", "pancanet")]
    if kernels := os.environ.get("NUMBA_CACHE_DIR"):
        caches[1] = ("NUMBA_CACHE_DIR", Path(kernels))
    closed = {variable: folder for variable, folder in caches if not system.is_writable(folder)}
    for variable, folder in closed.items():
        system.need_writable(spare)
        os.environ[variable] = str(spare)
        print(
            f"The cache {folder} cannot be written, so {spare} is used. Set {variable} to choose another.",
            file=sys.stderr,
        )


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"pancanet {version('pancanet')}")
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pancanet", description="Cancer regulatory networks, from data to report."
    )
    parser.add_argument(
        "--version", action=_ShowVersion, nargs=0, dest=argparse.SUPPRESS, help="show the version and exit"
    )
    commands = parser.add_subparsers(dest="command", required=True)

    about = "write a commented study file"
    init = commands.add_parser("init", help=about, description=about)
    init.add_argument("study", nargs="?", type=Path, default="study.yaml", help="default: %(default)s")
    init.add_argument("--expression", metavar="FILE", help="a matrix of genes by samples")
    init.add_argument("--units", choices=["counts", "tpm", "fpkm", "normalised"], help="of that matrix")
    init.add_argument("--samples", metavar="FILE", help="a sheet with a row for each sample")
    init.add_argument(
        "--compare",
        action="append",
        default=[],
        metavar="COLUMN=CASE,CONTROL",
        help="two groups of the sheet, as in response=yes,no or best=CR+PR,PD, or a column alone; may be repeated",
    )
    init.add_argument(
        "--paired", nargs="?", const="patient", metavar="COLUMN", help="compare within it; default: patient"
    )
    init.add_argument(
        "--adjust",
        action="extend",
        nargs="+",
        default=[],
        metavar="COLUMN",
        help="allow for it, as for a batch",
    )
    init.add_argument(
        "--cbioportal", type=Path, metavar="FOLDER", help="an unpacked study, in place of those files"
    )
    init.add_argument(
        "--tcga",
        action="extend",
        nargs="+",
        metavar="CODE",
        help="cancers of TCGA, such as STAD, in place of any file",
    )
    init.add_argument("--regulators", metavar="FILE", help="default: human transcription factors, downloaded")
    init.add_argument("--regulons", metavar="FILE", help="curated targets; default: CollecTRI's, if human")
    init.add_argument("--organism", choices=["human", "mouse", "other"], default="human")
    init.add_argument("--name", help="of the results folder; default: my-study")
    init.add_argument("--cohort", help="the cohort's name; default: COHORT")
    init.add_argument("--simulated", action="store_true", help="label every result as simulated")

    about = "validate a study and its files, and estimate time and memory"
    usage = "%(prog)s [study.yaml] [--config KEY=VALUE ...]"
    commands.add_parser("check", help=about, description=about, usage=usage)

    about = "run the workflow in this folder"
    run = commands.add_parser(
        "run",
        help=about,
        description=f"{about}. Without a study file, this is study.yaml if there is one, else the demo.",
        usage="%(prog)s [study.yaml] [TARGET ...] [--cores N] [any of Snakemake's options]",
        epilog="A target is a cancer, a method, or both, as in aracne_LUAD. "
        "Without --cores or a profile, it uses all cores. See also `snakemake --help`.",
        allow_abbrev=False,
    )
    run.add_argument(_ITS_OUTPUT, action="store_true", help="show Snakemake's own output in place of the bar")

    about = "list every setting with its default and meaning"
    settings = commands.add_parser("settings", help=about, description=about)
    form = settings.add_mutually_exclusive_group()
    form.add_argument("--schema", action="store_true", help="print a study file's JSON schema, for an editor")
    form.add_argument("--markdown", action="store_true", help="print the manual's page of settings")

    about = "browse a study's results in a local app"
    explore = commands.add_parser("explore", help=about, description=about)
    explore.add_argument("results", type=Path, help="such as results/demo")
    explore.add_argument("--port", type=int, default=8050, help="default: %(default)s; 0 takes a free one")
    explore.add_argument("--outdated", action="store_true", help="show outdated results too, under a warning")

    about = "write a network for R's viper or for Cytoscape"
    export = commands.add_parser("export", help=about, description=about)
    export.add_argument("network", type=Path, help="any network file, such as drivers/regulons.tsv.gz")
    export.add_argument("output", type=Path, help="NAME.rds for viper, or NAME.graphml for Cytoscape")
    export.add_argument("--regulators", nargs="+", metavar="GENE", help="only these and their targets")

    about = "write a small simulated cohort, to try the commands on"
    example = commands.add_parser("example", help=about, description=about)
    example.add_argument("folder", nargs="?", type=Path, default=".", help="default: this one")
    return parser


def _init(options: argparse.Namespace) -> None:
    import shlex

    from pancanet.study.template import OWN_STUDY

    if options.tcga and options.tcga[-1].endswith((".yaml", ".yml")):
        options.study = Path(options.tcga.pop())
    if options.study.suffix not in (".yaml", ".yml"):
        if any(request.endswith(",") for request in options.compare):
            raise InputError(
                f"--compare takes its groups without a space: {options.compare[-1]}{options.study}"
            )
        raise InputError(f"A study file's name ends in .yaml. Try: pancanet init {options.study / OWN_STUDY}")
    targets = _init_own(options) if options.tcga is None else _init_tcga(options)
    named = [] if options.study == Path(OWN_STUDY) else [str(options.study)]
    commands = ["check", *named], ["run", *named, *targets, "--cores", "8"]
    print(
        f"Wrote {options.study}. Edit it, then:",
        *(f"  pancanet {shlex.join(one)}" for one in commands),
        sep="\n",
    )


def _init_own(options: argparse.Namespace) -> list[str]:
    from dataclasses import fields

    from pancanet.analyses.starting.cbioportal import from_folder
    from pancanet.analyses.starting.draft import with_comparisons
    from pancanet.study.template import Draft, write_study

    given = {key.name: getattr(options, key.name, None) for key in fields(Draft)}
    draft = Draft(**{key: value for key, value in given.items() if value is not None})
    if options.cbioportal:
        draft = from_folder(draft, options.cbioportal)
    draft = with_comparisons(draft, options.compare, options.paired, options.adjust)
    write_study(options.study, draft)
    for line in draft.account():
        print(line)
    return []


def _init_tcga(options: argparse.Namespace) -> list[str]:
    """Returns the targets to run."""
    from pancanet.analyses.starting.tcga import tcga_study
    from pancanet.study.template import write_new

    for key, default in vars(_parser().parse_args(["init"])).items():
        if key not in ("study", "tcga", "name") and getattr(options, key) != default:
            raise InputError(
                f"--tcga brings its own data, so it takes no --{key}. Add that to the study it writes."
            )
    text, cancers = tcga_study(options.tcga, options.name)
    write_new(options.study, text)
    return cancers


def _check(arguments: list[str]) -> None:
    """The workflow's own first steps, without Snakemake's account of them. A run reuses what they write."""
    if not arguments and not Path("study.yaml").is_file():
        raise InputError(
            "This folder has no study.yaml. Name a study file, or write one with `pancanet init`."
        )
    named = arguments[: _names_study(arguments)]
    command = [*_PANCANET, "run", *named, "check", "--cores", "all", *arguments[len(named) :]]
    done = subprocess.run(command, stderr=subprocess.PIPE, text=True)
    if done.returncode:
        messages = f"\n{done.stderr}".split("\nError: ")[1:]
        plain = [f"Error: {message.split(os.linesep * 2)[0].strip()}" for message in messages]
        sys.exit("\n".join(plain) or done.stderr)


def _names_study(arguments: list[str]) -> bool:
    return bool(arguments) and arguments[0].endswith((".yaml", ".yml")) and not arguments[0].startswith("-")


def _snakemake_arguments(arguments: list[str]) -> list[str]:
    """With a leading study file as a setting and the bundled profiles found."""
    arguments = [_with_bundled_profile(argument) for argument in arguments]
    if _names_study(arguments):
        study = f"study={Path(arguments.pop(0)).absolute()}"
        # Snakemake heeds only the last --config.
        given = [at for at, argument in enumerate(arguments) if argument in ("--config", "-C")]
        if given:
            arguments.insert(given[-1] + 1, study)
        else:
            arguments += ["--config", study]
    has_profile = "SNAKEMAKE_PROFILE" in os.environ or any(one.startswith("--profile") for one in arguments)
    has_cores = has_profile or any(map(_SETS_CORES.fullmatch, arguments)) or _folder_sets_cores()
    return ["--snakefile", str(snakefile()), *["--cores", "all"] * (not has_cores), *arguments]


def _folder_sets_cores() -> bool:
    """Snakemake heeds this folder's profile unasked. Ours, which every checkout has, leaves the cores open."""
    return any(_CORES_KEY.search(file.read_bytes()) for file in Path("profiles/default").glob("*.yaml"))


def _with_bundled_profile(argument: str) -> str:
    path = argument.removeprefix("--profile=")
    if path.startswith(_PROFILES) and not Path(path).exists():
        return argument.replace(path, str(snakefile().parent / path))
    return argument
