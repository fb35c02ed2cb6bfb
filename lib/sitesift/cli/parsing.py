"""From words to a command's arguments, with help drawn from the options' own definitions."""

import json
from collections.abc import Callable, Sequence
from dataclasses import MISSING, Field, fields
from inspect import Parameter as SignatureParameter
from inspect import Signature, get_annotations
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, Any

from cyclopts import App, Group, Parameter

from sitesift.cli.tools import TOOLS
from sitesift.core.errors import OptionError
from sitesift.core.options import Inputs
from sitesift.core.version import VERSION

COMMANDS = {name: tool.summary for name, tool in TOOLS.items()} | {"demo": "Run every tool on small bundled data."}
ARGUMENT_FILE = "--arguments="  # a JSON list of further arguments, for text that must not pass through a shell
_INPUTS, _OPTIONS, _RUN = (Group(title, sort_key=order) for order, title in enumerate(("Inputs", "Options", "Run")))


def arguments_of(command: str) -> Any:
    """The class that defines a command's arguments."""
    return resolve_name("sitesift.cli.demo:Arguments" if command == "demo" else TOOLS[command].arguments)


def parse(arguments: Sequence[str]) -> Any:
    """A command's arguments as an object, or None after showing help. Only that command's module is imported."""
    words = [word for argument in arguments for word in expanded(argument)]
    app = App(
        name="sitesift",
        help="Which transcription factors act in your ChIP-seq peaks or regulated genes, and what drives them.",
        version=VERSION,
        help_format="plaintext",
        result_action="return_value",
    )
    for order, (name, summary) in enumerate(COMMANDS.items()):
        target = _constructor(arguments_of(name)) if words[:1] == [name] else lambda: None
        app.command(target, name=name, help=summary, sort_key=order)
    return app(words, exit_on_error=False, print_error=False)


def expanded(argument: str) -> list[str]:
    """The words of an argument file, or any other argument as it is."""
    if not argument.startswith(ARGUMENT_FILE):
        return [argument]
    try:
        return [str(word) for word in json.loads(Path(argument.removeprefix(ARGUMENT_FILE)).read_bytes())]
    except (OSError, ValueError, TypeError) as error:
        raise OptionError(f"{argument} must name a file with a JSON list: {error}") from None


def _constructor(arguments: Any) -> Callable[..., Any]:
    """A function that makes the arguments' object, with the signature that cyclopts reads."""

    def construct(*bare: Any, **given: Any) -> Any:
        values = dict(zip((parameter.name for parameter in parameters), bare, strict=False))
        return arguments(**values, **given)

    parameters = sorted((_parameter(arguments, definition) for definition in fields(arguments)), key=lambda p: p.kind)
    construct.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    construct.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return construct


def _parameter(arguments: Any, definition: Field[Any]) -> SignatureParameter:
    about, default = definition.metadata, definition.default
    owner = next(base for base in arguments.__mro__ if definition.name in get_annotations(base))
    group = _INPUTS if issubclass(owner, Inputs) else _OPTIONS
    values = default if isinstance(default, tuple) else (default,)
    facts = [] if about["low"] is None else [f"{about['low']} to {about['high']}"]
    if values and not any(values[0] is nothing for nothing in (None, MISSING, True, False)):
        facts.append(f"default: {', '.join(map(str, values))}")
    settings = Parameter(
        help=" ".join([about["help"], *(f"[{fact}]" for fact in facts)]),
        group=_RUN if definition.name in ("out", "overwrite", "name", "report", "threads", "seed") else group,
        negative=None if default is True else (),
        show_default=False,
        json_list=False,
    )
    bare = definition.name == getattr(arguments, "BARE", None)  # given without a flag
    return SignatureParameter(
        definition.name,
        SignatureParameter.POSITIONAL_ONLY if bare else SignatureParameter.KEYWORD_ONLY,
        default=SignatureParameter.empty if default is MISSING else default,
        annotation=Annotated[definition.type, settings],
    )
