"""What the standby loads once for all jobs. Nothing here may start a thread, as threads do not survive a fork."""

import gc
from importlib import import_module

from pancanet.kernels import kernel

gc.disable()
for module in (
    "snakemake.iocontainers",
    "pancanet.study.plan",
    "pancanet.data.cohort",
    "pancanet.report.drawing",
    "pancanet.figures.save",
    "pyarrow.dataset",
    "pyarrow.parquet",
    "pyarrow.pandas_compat",
    "scipy.stats",
    "scipy.cluster.hierarchy",
    "matplotlib.backends.backend_agg",
    "matplotlib.backends.backend_pdf",
):
    import_module(module)


@kernel
def _first_kernel() -> None:
    """Most of numba is loaded only when a kernel is first called."""


_first_kernel()
gc.freeze()  # A job's collections would otherwise copy every page.
gc.enable()
