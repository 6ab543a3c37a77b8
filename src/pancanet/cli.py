"""The `pancanet` command."""

import argparse
import os
import sys
from pathlib import Path

_PACKAGE = Path(__file__).parent


def snakefile() -> Path:
    """A wheel carries the workflow inside the package; a checkout has it at the top."""
    packaged = _PACKAGE / "pipeline" / "Snakefile"
    return packaged if packaged.exists() else _PACKAGE.parents[1] / "Snakefile"


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="pancanet", description="Cancer regulatory networks, from data to report."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser(
        "run", add_help=False, help="run the workflow in this folder, with Snakemake's arguments"
    )
    _, arguments = parser.parse_known_args()
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", "--snakefile", str(snakefile()), *arguments])
