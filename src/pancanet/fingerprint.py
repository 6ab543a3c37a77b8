"""Hashes of source files together with the library modules that they import."""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

LIBRARY = Path(__file__).parent


def code_hash(source: str | Path) -> str:
    """Changes exactly when `source`, or a library module that it reaches through imports, changes."""
    reached = {Path(source)}
    pending = list(reached)
    while pending:
        new = _imported_files(pending.pop()) - reached
        reached |= new
        pending.extend(new)
    digests = sorted(_digest(path) for path in reached)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]


@cache
def _digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


@cache
def _imported_files(path: Path) -> frozenset[Path]:
    if path.suffix != ".py":
        return frozenset()
    tree = ast.parse(path.read_bytes())
    files = set()
    for name in _imported_names(tree.body):
        package, *parts = name.split(".")
        if package == "pancanet" and parts:
            module = LIBRARY.joinpath(*parts)
            files |= {file for file in (module.with_suffix(".py"), module / "__init__.py") if file.is_file()}
    # A module's bundled tables and templates lie in a folder named after it.
    files |= {file for file in path.with_name(f"{path.stem}_files").glob("*") if file.is_file()}
    return frozenset(files)


def _imported_names(statements: list[ast.stmt]) -> Iterator[str]:
    for node in statements:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        else:  # Imports are statements, so expressions need no visit.
            for block in ("body", "orelse", "finalbody", "handlers", "cases"):
                yield from _imported_names(getattr(node, block, []))
