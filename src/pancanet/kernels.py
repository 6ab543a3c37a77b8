"""How numba kernels are compiled, cached and spread over threads."""

import inspect
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numba
from platformdirs import user_cache_dir

from pancanet.fingerprint import code_hash

Item = TypeVar("Item")
Result = TypeVar("Result")

CACHE = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_dir("pancanet"))


def kernel(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """`numba.njit`, cached on disk and free of the GIL. Use as `@kernel` or `@kernel(inline="always")`."""
    if function is None:
        return partial(kernel, **options)
    # numba checks only a kernel's own file, and would keep stale code that came from another module.
    config: Any = numba.config
    previous = config.CACHE_DIR
    config.CACHE_DIR = str(CACHE / code_hash(inspect.getfile(function)))
    try:
        return numba.njit(cache=True, nogil=True, error_model="numpy", **options)(function)  # noqa: TID251
    finally:
        config.CACHE_DIR = previous


def thread_map(work: Callable[[Item], Result], items: Iterable[Item], threads: int) -> list[Result]:
    """`work` on each item, with the results in the items' order."""
    if threads == 1:
        return [work(item) for item in items]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, items))
