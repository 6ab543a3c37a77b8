"""Cancer regulatory networks. Expression is a samples × genes DataFrame, already normalised."""

from importlib import import_module

# Each name is imported on first use, so that a job pays only for what it calls.
_HOMES = {
    "InputError": "errors",
    "activity": "patients.activity",
    "aracne": "networks.aracne",
    "dysregnet": "patients.dysregnet",
    "genie3": "networks.genie3",
    "inpherno": "networks.inpherno",
    "lioness": "patients.lioness",
    "mutual_information": "networks.mutual_information",
    "read_cohort": "data.cohort",
    "read_network": "networks.network",
    "ssn": "patients.ssn",
    "trannet": "networks.trannet",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'pancanet' has no attribute {name!r}")
    return getattr(import_module(f"pancanet.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
