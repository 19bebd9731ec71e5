import re

from django.template import Origin
from django.template.loaders import filesystem

_INDENT = re.compile(r"(?m)^ +")
# The line before it ends in a space already.
_ONLY_LOGIC = re.compile(r"(?<=\n)({% (?:(?:end)?(?:if|for|with)|elif|else|empty) [^%\n]*%})\n")
_BEFORE_ATTRIBUTE = re.compile(r'\n(?=[\w-]+=")')


class Unindented(filesystem.Loader):
    """Our templates without their layout, since the live stream isn't compressed."""

    def get_contents(self, origin: Origin) -> str:
        text = _ONLY_LOGIC.sub(r"\1", _INDENT.sub("", super().get_contents(origin)))
        return _BEFORE_ATTRIBUTE.sub(" ", text).replace("\n>", ">")
