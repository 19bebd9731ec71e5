"""Listing what the importable code offers. A release's `make.py` and the tests both use this."""

import argparse
import ast
import dis
import inspect
import pkgutil
import re
from enum import Enum
from importlib import import_module
from itertools import pairwise, product
from typing import ParamSpec, TypeVar

from django.forms import BaseForm
from django.urls import URLResolver, get_resolver
from django.urls.resolvers import RoutePattern

PACKAGES = ("rules", "campaigns", "characters", "sessions", "tableside")
PLACEHOLDER = re.compile(r"<(?:\w+:)?(\w+)>")


def is_ours(thing):
    return (getattr(thing, "__module__", None) or "").partition(".")[0] in PACKAGES


def routes(patterns=None, namespace="", above=()):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        parts = (*above, each.pattern)
        if isinstance(each, URLResolver):
            inner = f"{each.namespace}:" if each.namespace else namespace
            yield from routes(each.url_patterns, inner, parts)
        elif each.name:
            yield {
                "name": namespace + each.name,
                "pattern": "".join(map(str, parts)),
                "addresses": _addresses(parts),
                "fields": sorted(_fields(each.callback, set())),
            }


def _addresses(parts):
    """Examples of the route, with each word that it takes."""
    if not all(isinstance(part, RoutePattern) for part in parts):
        return []
    pattern = PLACEHOLDER.sub(r"{\1}", "".join(map(str, parts)))
    samples = {
        name: _samples(converter.regex)
        for part in parts
        for name, converter in part.converters.items()
    }
    return [
        "/" + pattern.format(**dict(zip(samples, values, strict=True)))
        for values in product(*samples.values())
    ]


def _samples(regex):
    return regex.split("|") if re.fullmatch(r"[\w|]+", regex) else ["7"]


def _fields(thing, seen):
    """The fields of every form that a view names, through its decorators."""
    if inspect.isclass(thing):
        return set(thing.base_fields) if issubclass(thing, BaseForm) and is_ours(thing) else set()
    if not inspect.isfunction(thing) or thing in seen:
        return set()
    seen.add(thing)
    used = inspect.getclosurevars(thing)
    named = [*used.nonlocals.values(), *filter(inspect.isclass, used.globals.values())]
    return {field for each in named for field in _fields(each, seen)}


def commands(parser, name="tableside"):
    """Each command's flags and arguments, with their defaults."""
    found = {name: {}}
    for each in parser._actions:
        if isinstance(each, argparse._SubParsersAction):
            for word, inner in each.choices.items():
                found |= commands(inner, f"{name} {word}")
        else:
            for flag in each.option_strings or [f"argument {len(_arguments(found[name])) + 1}"]:
                found[name][flag] = {
                    "takes_a_value": each.nargs != 0,
                    "required": each.required,
                    "default": each.default,
                }
    return found


def _arguments(flags):
    return [flag for flag in flags if not flag.startswith("-")]


def names(*roots):
    """By `module:name` or `module:Class.member`, the arguments of each public name, or None."""
    found = {}
    for module in (each for root in roots for each in _modules(root)):
        for name in _defined_in(module):
            thing = getattr(module, name)
            if isinstance(thing, TypeVar | ParamSpec):
                continue
            found[f"{module.__name__}:{name}"] = arguments(thing)
            if inspect.isclass(thing) and thing.__module__ == module.__name__:
                for member in sorted(members(thing)):
                    found[f"{module.__name__}:{name}.{member}"] = member_arguments(thing, member)
    return found


def _modules(root):
    yield (top := import_module(root))
    for each in pkgutil.walk_packages(getattr(top, "__path__", []), f"{root}."):
        yield import_module(each.name)


def _defined_in(module):
    found = set(getattr(module, "__all__", ()))
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            found.add(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                found |= {
                    each.id
                    for each in ast.walk(target)
                    if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)
                }
    return sorted(name for name in found if not name.startswith("_"))


def members(cls):
    """What our own classes give it: attributes, methods, fields, and what `__init__` sets."""
    found = set(getattr(cls, "__members__", ()))
    for base in filter(is_ours, cls.__mro__):
        found |= {*vars(base), *inspect.get_annotations(base)}
        if code := getattr(vars(base).get("__init__"), "__code__", None):
            found |= _set_on_self(code)
    return {name for name in found if not name.startswith(("_", "model_"))} - {"Meta"}


def _set_on_self(code):
    steps = list(dis.get_instructions(code))
    return {
        step.argval
        for before, step in pairwise(steps)
        if step.opname == "STORE_ATTR" and "self" in str(before.argval)
    }


def member_arguments(cls, name):
    static = inspect.getattr_static(cls, name, None)
    is_method = inspect.isfunction(static) or isinstance(static, classmethod | staticmethod)
    return arguments(getattr(cls, name)) if is_method and is_ours(getattr(cls, name)) else None


def arguments(thing):
    """The name, kind and default of each. A default that JSON can’t hold is kept as “…”."""
    if not callable(thing) or not is_ours(thing) or isinstance(thing, type(Enum)):
        return None
    try:
        signature = inspect.signature(thing)
    except ValueError:  # an exception that adds nothing to Python's own
        return None
    return [
        {"name": each.name, "kind": each.kind.name.lower(), **_default(each)}
        for each in signature.parameters.values()
    ]


def _default(parameter):
    if parameter.default is parameter.empty:
        return {}
    plain = parameter.default is None or isinstance(parameter.default, str | int | float)
    return {"default": parameter.default if plain else "…"}
