"""Routes, fields, flags, settings and names may be added to, and none is taken away."""

import inspect
import json
import os
import subprocess
import sys
from functools import cache
from importlib import import_module

from django.urls import resolve

from tableside.cli import parser
from tests.releases import offered
from tests.releases.release import lost

POSITIONAL = ("positional_only", "positional_or_keyword")
SHOW_SETTINGS = """
import json, os, sys
from django.conf import Settings
shown, plain = {}, dict(os.environ)
for name, value in json.loads(sys.argv[1]).items():
    os.environ.clear()
    os.environ.update(plain | {name: value})
    for module in [each for each in sys.modules if each.startswith("tableside")]:
        del sys.modules[module]
    settings = vars(Settings("tableside.settings"))
    shown[name] = "\\n".join(f"{key}={each!r}" for key, each in settings.items())
print(json.dumps(shown))
"""


def test_every_route_keeps_its_name_and_pattern(release):
    def listed(routes):
        return {(each["name"], offered.PLACEHOLDER.sub("<>", each["pattern"])) for each in routes}

    assert listed(release.json("routes")) - listed(offered.routes()) == set()


def test_every_address_still_leads_to_its_route(release):
    wanted = {url: route["name"] for route in release.json("routes") for url in route["addresses"]}
    assert {url: resolve(url).view_name for url in wanted} == wanted


def test_every_route_keeps_its_form_fields(release):
    def listed(routes):
        return {(route["name"], field) for route in routes for field in route["fields"]}

    assert listed(release.json("routes")) - listed(offered.routes()) == set()


def test_every_command_keeps_its_flags(release):
    assert lost(release.json("commands"), offered.commands(parser())) == []


def test_every_setting_still_takes_effect(release, tmp_path):
    settings = {name: each for name, each in release.json("settings").items() if each["shows"]}
    values = {name: each["value"].format(folder=tmp_path) for name, each in settings.items()}
    printed = subprocess.check_output(
        [sys.executable, "-c", SHOW_SETTINGS, json.dumps(values)],
        env=os.environ | {"TABLESIDE_DATA": str(tmp_path), "DATABASE_URL": ""},
    )
    shown = json.loads(printed)
    assert [name for name, each in settings.items() if each["shows"] not in shown[name]] == []


members = cache(offered.members)


def look_up(name):
    """Whether it is there, and its arguments."""
    module, _, path = name.partition(":")
    top, _, member = path.partition(".")
    if not hasattr(import_module(module), top):
        return False, None
    thing = getattr(import_module(module), top)
    if not member:
        return True, offered.arguments(thing)
    there = member in members(thing) or inspect.getattr_static(thing, member, None) is not None
    return there, offered.member_arguments(thing, member)


def test_every_public_name_is_still_there(release):
    assert [name for name in release.json("names") if not look_up(name)[0]] == []


def takes_old_calls(before, now):
    def in_order(arguments):
        return [each["name"] for each in arguments if each["kind"] in POSITIONAL]

    def still_taken(old, new):
        kinds = (old["kind"], *(["positional_or_keyword"] if "only" in old["kind"] else []))
        same_default = "default" not in old or (
            "default" in new and old["default"] == new["default"]
        )
        return new.get("kind") in kinds and same_default

    named = {each["name"]: each for each in now}
    return (
        in_order(now)[: len(in_order(before))] == in_order(before)
        and all(still_taken(each, named.pop(each["name"], {})) for each in before)
        and all("default" in each or each["kind"].startswith("var") for each in named.values())
    )


def test_every_public_function_takes_the_arguments_that_it_took(release):
    changed = [
        name
        for name, before in release.json("names").items()
        if before is not None
        and ((now := look_up(name)[1]) is None or not takes_old_calls(before, now))
    ]
    assert changed == []
