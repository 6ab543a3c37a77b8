"""Reading a provider's matrix without the few samples that its reader refuses."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TypeVar

import pandas as pd

from pancanet.data.io.account import note
from pancanet.data.io.files import PathLike
from pancanet.data.samples.names import parse_barcode
from pancanet.errors import InputError, some

Kind = TypeVar("Kind")
Usable = Callable[[Sequence[str]], list[bool]]
"""A reader asks this which of its columns to read."""

# More than this are a fault of the file. Two always pass, as identical columns come in pairs.
_MOST_SHARE, _ALWAYS = 0.05, 2
_MOST_READINGS = 6
# A shorter name could be any word or number of a message.
_TELLING_LENGTH = 5


def without_odd_samples(read: Callable[[Usable], Kind], forgiving: bool) -> tuple[Kind, dict[str, str]]:
    """What `read` gives once the samples that its refusals name are left out, and the refusal of each."""
    seen: set[str] = set()
    odd: dict[str, str] = {}

    def usable(names: Sequence[str]) -> list[bool]:
        seen.update(names)
        return [name not in odd for name in names]

    readings = 0
    while True:
        try:
            return read(usable), odd
        except InputError as error:
            readings += 1
            named = [name for name in sorted(seen - odd.keys()) if _names(str(error), name)]
            too_many = len(odd) + len(named) > max(_ALWAYS, _MOST_SHARE * len(seen))
            if not forgiving or not named or too_many or readings == _MOST_READINGS:
                raise
            odd |= dict.fromkeys(named, str(error))


def note_odd_samples(path: PathLike, odd: Mapping[str, str], cut_from: str | None = None) -> None:
    """A part of a matrix goes by the name of the file that it was `cut_from`."""
    shown = cut_from or str(path)
    for why in dict.fromkeys(odd.values()):
        names = [name for name in odd if odd[name] == why]
        samples = f"the sample{'s' * (len(names) > 1)} {some(names)}"
        note(shown, "lost", f"The run went on without {samples}. {why.replace(str(path), shown)}")


def with_odd_samples(dropped: pd.DataFrame, odd: Collection[str]) -> pd.DataFrame:
    """A cohort's table of what was dropped, which its reader made without seeing these."""
    rows = pd.DataFrame({"kind": "sample", "id": list(odd), "reason": "faulty in the provider's file"})
    return pd.concat([dropped, rows], ignore_index=True) if odd else dropped


def _names(message: str, name: str) -> bool:
    spellings = (
        one for one in (name, parse_barcode(name).sample) if len(one) >= _TELLING_LENGTH and one in message
    )
    return any(re.search(rf"(?<![\w/-]){re.escape(one)}(?![\w/-])", message) for one in spellings)
