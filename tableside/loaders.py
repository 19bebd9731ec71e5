import re

from django.template import Origin
from django.template.loaders import filesystem


class Unindented(filesystem.Loader):
    """Our templates without their indentation, which the live stream would send uncompressed.

    Indented, a plain roll's largest update is 4.7 KB instead of 4.0, and that of a roll that
    spends spark and clears a mark is 12.8 KB instead of 10.4. The target is 8 KB.
    """

    def get_contents(self, origin: Origin) -> str:
        return re.sub(r"(?m)^ +", "", super().get_contents(origin))
