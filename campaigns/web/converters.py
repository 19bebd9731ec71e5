from enum import StrEnum

from django.urls import register_converter

from rules.schema import Path


class StepsConverter:
    """The path of a value inside a row, such as `bonds/3fa9c1d2/text`."""

    regex = r"[\w-]{1,60}(?:/[\w-]{1,60}){0,7}"

    def to_python(self, value: str) -> Path:
        return tuple(value.split("/"))

    def to_url(self, value: str | Path) -> str:
        return value if isinstance(value, str) else "/".join(value)


class IdConverter:
    """Like `int`, but never too large for a column."""

    regex = "[0-9]{1,15}"

    def to_python(self, value: str) -> int:
        return int(value)

    def to_url(self, value: int) -> str:
        return str(value)


def register_words(words: type[StrEnum], name: str) -> None:
    class WordConverter:
        regex = "|".join(words)

        def to_python(self, value: str) -> StrEnum:
            return words(value)

        def to_url(self, value: str) -> str:
            return str(value)

    register_converter(WordConverter, name)


register_converter(StepsConverter, "steps")
register_converter(IdConverter, "id")
