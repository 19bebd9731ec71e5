"""Bounds that keep one request cheap. They are ours, not the games'."""

MAX_DICE = 50
MAX_THORNS = 20
MAX_NAME = 120
MAX_SENTENCE = 500
MAX_NOTE = 50_000
MAX_LIST = 200
