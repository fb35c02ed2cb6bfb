"""The options of Peak finders comparison."""

from dataclasses import dataclass
from typing import Literal

from sitesift.core.options import Options, option

Side = Literal["first", "second"]
SIDES: tuple[Side, Side] = ("first", "second")


@dataclass(frozen=True, kw_only=True)
class PeakFindersOptions(Options):
    first_label: str = option("first", "Name of the first peak finder; by default whatever tells its files apart.")
    second_label: str = option("second", "Name of the second peak finder.")
    top_peaks: int = option(500, "Strongest peaks of each call in which to look for sites.", 10, 100_000)
