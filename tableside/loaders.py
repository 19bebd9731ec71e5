import re

from django.template import Origin
from django.template.loaders import filesystem


class Unindented(filesystem.Loader):
    """Our templates without their indentation, which the live stream would send uncompressed."""

    def get_contents(self, origin: Origin) -> str:
        return re.sub(r"(?m)^ +", "", super().get_contents(origin))
