"""How our objects show themselves at a prompt and in a notebook."""

from collections.abc import Sized
from dataclasses import fields
from functools import singledispatch
from typing import Any

import numpy as np
import pandas as pd

from sitesift.core.wording import counted, shortened


@singledispatch
def as_html(shown: object) -> str | None:
    """An object's view in a notebook, if it has one. The API registers the views, which need the layers above."""
    return None


class Brief:
    """A base for dataclasses that hold much. Their repr gives the sizes of their fields, not the contents."""

    def __init_subclass__(cls) -> None:
        # `dataclass` writes a repr for every class that has none of its own, whatever it inherits.
        cls.__repr__ = cls.__repr__  # type: ignore[method-assign]

    def __repr__(self: Any) -> str:
        parts = (f"{field.name}={_summary(getattr(self, field.name))}" for field in fields(self))
        return f"{type(self).__name__}({', '.join(parts)})"

    def _repr_html_(self) -> str | None:
        return as_html(self)


def _summary(value: object) -> str:
    if isinstance(value, str):
        return repr(shortened(value))
    if isinstance(value, pd.DataFrame):
        return f"<{counted(len(value), 'row')}>"
    if isinstance(value, np.ndarray):
        return f"<array {value.shape}>"
    if isinstance(value, Sized) and len(value):
        return f"<{counted(len(value), 'item')}>"
    return shortened(repr(value))
