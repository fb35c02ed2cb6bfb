"""A wrapper's form filled in with unusual values, and the words that its templates then give to sitesift."""

import json
import shlex
from dataclasses import dataclass
from types import SimpleNamespace

from galaxy.util.template import fill_template
from update_workflows import name_of


class Dataset:
    def __init__(self, name):
        self.element_identifier = self.name = name
        self.unsanitized = self

    def __str__(self):
        return f"/data/{self.element_identifier}.dat"


@dataclass(frozen=True)
class Filled:
    values: dict  # as the templates see them
    expected: tuple  # (option, text): the option must be given a value that is or leads to this text


def filled_forms(group):
    """Enough ways to fill in a group of inputs that every branch of every conditional is taken."""
    fields = [child for child in group if child.tag in ("param", "section", "conditional")]
    ways = [_ways(field) for field in fields if field.get("type") != "hidden"]
    for turn in range(max(map(len, ways), default=1)):
        picked = [own[turn % len(own)] for own in ways]
        values = {name: value for one in picked for name, value in one.values.items()}
        yield Filled(values, tuple(pair for one in picked for pair in one.expected))


def _ways(element):
    name = name_of(element)
    if element.tag == "section":
        return [Filled({name: one.values}, one.expected) for one in filled_forms(element)]
    if element.tag == "conditional":
        return [
            Filled({name: {name_of(element.find("param")): when.get("value"), **one.values}}, one.expected)
            for when in element.findall("when")
            for one in filled_forms(when)
        ]
    value, texts = _unusual(element, name)
    return [Filled({name: value}, tuple((element.get("argument"), text) for text in texts))]


def _unusual(param, name):
    kind = param.get("type")
    if kind == "data_collection" or (kind == "data" and param.get("multiple")):
        datasets = [Dataset(f"{name}_{number}") for number in (1, 2)]
        return datasets, list(map(str, datasets))
    if kind == "data":
        return Dataset(name), [str(Dataset(name))]
    if param.find("options") is not None:
        return SimpleNamespace(fields=SimpleNamespace(value=name, path=f"/built-in/{name}")), [f"/built-in/{name}"]
    if kind == "select":
        others = [option.get("value") for option in param.findall("option") if option.get("selected") != "true"]
        return (others, others) if param.get("multiple") else (others[-1], others[-1:])
    if kind == "boolean":
        checked = param.get("checked") == "true"
        return param.get("falsevalue" if checked else "truevalue"), [not checked]
    text = f"<{name}>"  # never parsed, and so it can show which parameter an option was given
    return text, [text]


def rendered(tool, template, values):
    return fill_template(tool.findtext(template), values | {"__tool_directory__": "/tool", "typed": "typed.json"})


def given_options(tool, values):
    """The command's name, and each (option, value) that follows it, with links replaced by their targets."""
    *steps, call = rendered(tool, "command", values).split("&&")
    targets = {words[3]: words[2] for words in map(shlex.split, steps) if words[:2] == ["ln", "-s"]}
    _, _, command, *words = shlex.split(call)
    assert "--arguments=typed.json" in words
    words += json.loads(rendered(tool, "configfiles/configfile", values))
    return command, [_option(word, targets) for word in words]


def _option(word, targets):
    if not word.startswith("--"):
        return word.partition("/")[0], targets[word]  # a link"s folder is named after its option
    if "=" not in word:
        return word.replace("--no-", "--", 1), not word.startswith("--no-")
    option, _, value = word.partition("=")
    return option, targets.get(value.rpartition("=")[2], value)
