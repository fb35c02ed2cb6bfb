"""The public face of a function of the library. It is made from the function's type annotations."""

import inspect
import textwrap
from collections.abc import Callable
from dataclasses import fields, replace
from functools import wraps
from inspect import Parameter, Signature
from pathlib import PurePath
from typing import Any, TypeVar

from sitesift.core.errors import OptionError
from sitesift.core.motif import MotifLibrary
from sitesift.core.options import Options, argument, choices, nested_types
from sitesift.core.result import Result
from sitesift.formats.files import name_of
from sitesift.notebook.inputs import Conversion

Returned = TypeVar("Returned")
LIBRARIES = ("motifs", "library")  # the arguments in which other arguments' motif names are looked up


def public(function: Callable[..., Returned], **defaults: Any) -> Callable[..., Returned]:
    """`function`, made to take paths, DataFrames and lists as its inputs, and its options as keywords too.

    `defaults` are for inputs that `function` itself requires. One that is a function is called when it is needed.
    """
    signature = inspect.signature(function, eval_str=True)
    parameters = [one.replace(default=defaults.get(one.name, one.default)) for one in signature.parameters.values()]
    signature = signature.replace(parameters=parameters)
    options_type = _options_type(signature)
    keywords = [field.name for field in fields(options_type)] if options_type else []
    keywords = [name for name in keywords if name not in signature.parameters]

    @wraps(function)
    def face(*bare: Any, **named: Any) -> Any:
        changes = {name: named.pop(name) for name in keywords if name in named}
        given = signature.bind(*bare, **named).arguments
        for name, default in defaults.items():
            if name not in given:
                given[name] = default() if callable(default) else default
        if options_type:
            given["options"] = _options(options_type, given.get("options"), changes)
        arguments = _converted(given, signature)
        if "name" in signature.parameters and "name" not in arguments:
            arguments |= _name_of_first(arguments)
        returned = function(**arguments)
        if isinstance(returned, Result) and (genome := arguments.get("genome")) is not None:
            return replace(returned, genome_name=PurePath(genome.source).name)
        return returned

    if options_type:
        definitions = {field.name: field for field in fields(options_type)}
        added = [Parameter(name, Parameter.KEYWORD_ONLY, default=definitions[name].default) for name in keywords]
        face.__signature__ = signature.replace(parameters=[*parameters, *added])  # type: ignore[attr-defined]
        listing = _describe(options_type)
        heading = f"Options, as keywords or in a {options_type.__name__}:"
        face.__doc__ = f"{inspect.getdoc(function)}\n\n{heading}\n\n{listing}"
        options_type.__doc__ = f"The options of `{function.__name__}`.\n\n{listing}"
    face.__module__ = "sitesift"  # where pickle finds it, for a pool of processes
    return face


def _options_type(signature: Signature) -> type[Options] | None:
    if "options" not in signature.parameters:
        return None
    kinds = nested_types(signature.parameters["options"].annotation)
    return next(kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Options))


def _options(kind: type[Options], given: Any, changes: dict[str, Any]) -> Options:
    if given is None:
        return kind(**changes)
    if not isinstance(given, kind):
        raise OptionError(f"{argument('options')} must be a {kind.__name__}, not {type(given).__name__}.")
    return replace(given, **changes)


def _converted(given: dict[str, Any], signature: Signature) -> dict[str, Any]:
    arguments = {}
    library = None
    for name, parameter in signature.parameters.items():
        if name not in given:
            continue
        arguments[name] = Conversion(name, library).convert(given[name], parameter.annotation)
        if name in LIBRARIES and isinstance(arguments[name], MotifLibrary):
            library = arguments[name]
    return arguments


def _name_of_first(arguments: dict[str, Any]) -> dict[str, str]:
    """The dataset's label, if the first input came from a file or from another tool."""
    name, first = next(iter(arguments.items()))
    source = getattr(first, "source", None)
    return {"name": name_of(source)} if isinstance(source, str) and source != argument(name) else {}


def _describe(kind: type[Options]) -> str:
    """Each option with its default, its range and its help."""
    lines = []
    for field in sorted(fields(kind), key=lambda field: field.name in ("threads", "seed")):
        about = field.metadata
        if allowed := choices(field.type):
            values = f" Values: {', '.join(map(repr, allowed))}."
        else:
            values = "" if about["low"] is None else f" From {about['low']} to {about['high']}."
        lines.append(f"{field.name} = {field.default!r}")
        lines.append(textwrap.indent(textwrap.fill(about["help"] + values, 96), "    "))
    return "\n".join(lines)
