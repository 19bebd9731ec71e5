"""The log's wording is stored in English and translated when shown, so it must be collected."""

import ast
import re
from pathlib import Path

from tableside.management.commands.makemessages import WORDED

ROOT = Path(__file__).parents[2]
PLACES = {"_": 0, "gettext_noop": 0} | {
    name: int(place or 1) - 1 for name, _, place in (call.partition(":") for call in WORDED)
}


def uncollected(source):
    """The strings that name a fact, and that makemessages would pass over."""
    nodes, passed = list(ast.walk(ast.parse(source))), set()
    for node in nodes:
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            if name in PLACES:
                passed.update(node.args[PLACES[name] :][:1])
        elif isinstance(node, ast.Expr):  # a docstring
            passed.add(node.value)
    return [
        node.value
        for node in nodes
        if isinstance(node, ast.Constant)
        and node not in passed
        and re.search(r"\{\w\w+\} | \{\w\w+\}", str(node.value))
    ]


def test_wording_that_is_chosen_before_it_is_logged_needs_a_mark():
    assert uncollected('wording = "{name} fell."; act.log(kind, "{who} rose.")') == ["{name} fell."]


def test_makemessages_collects_all_the_wording_of_the_log():
    apps = ("campaigns", "characters", "sessions", "tableside", "rules")
    sources = [path for app in apps for path in (ROOT / app).rglob("*.py")]
    assert sources
    assert [text for path in sources for text in uncollected(path.read_text())] == []
