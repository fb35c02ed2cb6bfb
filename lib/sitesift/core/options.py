"""How an option is defined: its name, default, range and help, once, for the API, the command line and Galaxy."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import MISSING, dataclass, field, fields
from numbers import Integral, Real
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from sitesift.core.errors import OptionError


def option(default: Any, help: str, low: float | None = None, high: float | None = None) -> Any:
    """A field of an Options class. `low` and `high` are inclusive and hold for each value of a tuple."""
    return field(default=default, metadata={"help": help, "low": low, "high": high})


def required(help: str) -> Any:
    """An option without a default."""
    return option(MISSING, help)


def flag(name: str) -> str:
    """An option's name on the command line."""
    return "--" + name.replace("_", "-")


@dataclass(frozen=True)
class Form:
    """The labels that a Galaxy user sees: of the fields by their options' names, and of the outputs by their files'."""

    fields: Mapping[str, str]
    outputs: Mapping[str, str]


def _in_python(name: str) -> str:
    return "the reader's `columns`" if name == "column" else f"`{name}`"


form: ContextVar[Form | None] = ContextVar("form", default=None)
naming: ContextVar[Callable[[str], str]] = ContextVar("naming", default=_in_python)


def argument(name: str) -> str:
    """An option or input as a message names it. Each interface sets `naming` to what its users see.

    >>> argument("max_q")
    '`max_q`'
    """
    if labels := form.get():
        return f"“{labels.fields.get(name, name.replace('_', ' '))}”"
    return naming.get()(name)


def output(file: str) -> str:
    """An output as a message or a caption names it: by its file, or in Galaxy by its dataset.

    >>> output("sites.tsv")
    'sites.tsv'
    """
    labels = form.get()
    return f"the “{labels.outputs.get(file, Path(file).stem)}” dataset" if labels else file


def nested_types(annotation: Any) -> Iterator[Any]:
    """A type and all that it is made of."""
    yield annotation
    for part in get_args(annotation):
        yield from nested_types(part)


def choices(annotation: Any) -> tuple[str, ...]:
    """The values that a Literal within this type allows."""
    return next((get_args(part) for part in nested_types(annotation) if get_origin(part) is Literal), ())


@dataclass(frozen=True, kw_only=True)
class Options:
    """The options of every tool. All values are checked on construction."""

    threads: int = option(1, "Threads to use. The results do not depend on it.", 1, 1024)
    seed: int = option(0, "Seed of all random draws.", 0, 2**31 - 1)

    def __post_init__(self) -> None:
        for definition in fields(self):
            given = getattr(self, definition.name)
            if get_origin(definition.type) is tuple:
                given = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
                if choices(definition.type):
                    given = tuple(dict.fromkeys(given))
                object.__setattr__(self, definition.name, given)
                if not given and definition.default:
                    raise OptionError(f"{argument(definition.name)} needs at least one value.")
            for value in given if isinstance(given, tuple) else (given,):
                if value is not None or definition.default is not None:
                    _check(value, definition.name, definition.type, **definition.metadata)


@dataclass(frozen=True, kw_only=True)
class Inputs(Options):
    """Arguments that only a command has, such as the files to read. The API takes what was read instead."""


def _check(value: Any, name: str, annotation: Any, help: str, low: float | None, high: float | None) -> None:
    if (allowed := choices(annotation)) and value not in allowed:
        raise OptionError(f"{argument(name)} must be one of {', '.join(allowed)}, not {value!r}.")
    if low is not None and high is not None:
        kind, words = (Integral, "a whole number") if int in nested_types(annotation) else (Real, "a number")
        if not isinstance(value, kind) or not low <= float(value) <= high:
            raise OptionError(f"{argument(name)} must be {words} from {low} to {high}, not {value!r}.")
