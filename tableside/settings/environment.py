"""What the other settings files read."""

import os

import environ

from tableside.data_folder import data_folder

env = environ.Env()

DATA_DIR = data_folder()


def as_typed(name: str, default: str = "") -> str:
    """`env.str` would take a value that starts with $ for the name of another variable."""
    return os.environ.get(name) or default
