"""The wrappers are written by hand, so each is held against the library's own definitions."""

import json
import re
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from forms import filled_forms, given_options, rendered
from galaxy.tool_util.parser import get_tool_source
from instance import ROOT
from programs import tool_python
from serve import WRAPPERS
from update_workflows import name_of

SET_BY_GALAXY = {"--out", "--overwrite", "--threads", "--report"}
CONDA_NAMES = {"matplotlib": "matplotlib-base"}  # the full package would bring Qt
FIELD_TYPES = {
    "Path": {"data", "data_collection", "select"},
    "bool": {"boolean"},
    "int": {"integer", "text"},
    "float": {"float", "text"},
    "str": {"text", "select", "data", "data_collection"},
}


@cache
def library():
    return json.loads(tool_python(Path(__file__).with_name("definitions.py")))


@pytest.fixture(params=WRAPPERS, ids=lambda path: path.stem)
def source(request):
    return get_tool_source(str(request.param))


def command_of(source):
    return source.parse_id().removeprefix("sitesift_").replace("_", "-")


def fields_of(source, *types):
    """Each form field that stands for an option, with that option's definition."""
    options = library()["commands"][command_of(source)]
    params = source.root.findall("inputs//param[@argument]")
    return [(param, options[param.get("argument")]) for param in params if not types or param.get("type") in types]


def as_list(default):
    return default if isinstance(default, list) else [] if default is None else [default]


def test_every_command_has_a_wrapper():
    assert {command_of(get_tool_source(str(path))) for path in WRAPPERS} == set(library()["commands"])


def test_version_is_the_librarys(source):
    assert re.fullmatch(re.escape(library()["version"]) + r"\+galaxy\d+", source.parse_version())


def test_requirements_are_the_tested_versions(source):
    pins = re.findall(r"^(\S+)==(\S+)", (ROOT / "requirements.txt").read_text(), re.MULTILINE)
    required = {one.get("name") or one.text: one.get("version") for one in source.root.find("requirements")}
    assert required.pop("python")
    assert required == {CONDA_NAMES.get(name, name.lower()): version for name, version in pins}


def test_form_offers_every_option(source):
    offered = {param.get("argument") for param in source.root.findall("inputs//param[@argument]")}
    assert offered == set(library()["commands"][command_of(source)]) - SET_BY_GALAXY


def test_fields_have_their_options_names_and_types(source):
    for param, option in fields_of(source):
        assert param.get("name") is None, "the name must come from the argument"
        assert param.get("type") in FIELD_TYPES[option["type"]], param.get("argument")


def test_numbers_have_their_defaults_and_ranges(source):
    for param, option in fields_of(source, "integer", "float"):
        value, *limits = (float(text) if (text := param.get(key)) else None for key in ("value", "min", "max"))
        assert limits == [option["low"], option["high"]], param.get("argument")
        asks_for_a_value = param.getparent().tag == "when" and param.get("optional") != "true"
        if option["default"] is None and asks_for_a_value:
            assert option["low"] <= value <= option["high"], param.get("argument")
        else:
            assert value == option["default"], param.get("argument")


def test_switches_have_their_defaults(source):
    for param, option in fields_of(source, "boolean"):
        assert (param.get("checked") == "true") == option["default"], param.get("argument")


def test_selects_have_their_choices_and_defaults(source):
    for param, option in fields_of(source, "select"):
        entries = param.findall("option")
        assert [entry.get("value") for entry in entries] == option["choices"], param.get("argument")
        selected = [entry.get("value") for entry in entries if entry.get("selected") == "true"]
        assert selected == as_list(option["default"]), param.get("argument")


def test_texts_have_their_defaults_and_ranges(source):
    for param, option in fields_of(source, "text"):
        assert param.get("value", "") == ", ".join(map(str, as_list(option["default"]))), param.get("argument")
        if option["type"] == "int":
            pattern, numbers = param.findtext("validator[@type='regex']"), range(-10, option["high"] + 1000)
            accepted = [number for number in numbers if re.match(pattern, str(number))]
            assert accepted == list(range(option["low"], option["high"] + 1))


def test_every_field_reaches_the_command(source):
    options = library()["commands"][command_of(source)]
    for form in filled_forms(source.root.find("inputs")):
        command, given = given_options(source.root, form.values)
        assert command == command_of(source)
        assert [pair for pair in form.expected if pair not in given] == []
        assert {option for option, _ in given} <= {*options, "--arguments"}
        assert ("--threads", "${GALAXY_SLOTS:-1}") in given


def test_typed_text_stays_out_of_the_shell(source):
    typed = [f"<{name_of(param)}>" for param, _ in fields_of(source, "text")]
    for form in filled_forms(source.root.find("inputs")):
        assert [text for text in typed if text in rendered(source.root, "command", form.values)] == []


def test_an_interval_datasets_columns_are_passed_on():
    tool = get_tool_source(str(ROOT / "tools/locations.xml")).root
    values = next(filled_forms(tool.find("inputs"))).values
    peaks = values["regions"]["peaks"]
    peaks.ext, peaks.metadata = "interval", SimpleNamespace(chromCol=2, startCol=4, endCol=5)
    named = {value for option, value in given_options(tool, values)[1] if option == "--column"}
    assert {"peaks.chrom=2", "peaks.start=4", "peaks.end=5"} <= named
