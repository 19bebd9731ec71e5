"""What an example is, and who may send one."""

from collections.abc import Callable
from dataclasses import dataclass

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.cast import HTMX, loaded_dice

GM = {"gm"}
OWNER = {"owner", *GM}
PLAYERS = {"fellow", *OWNER}
SEATED = {"spectator", *PLAYERS}


class Send:
    """A route's arguments and its form's fields. A field in bytes goes as a file."""

    def __init__(self, /, *args, rolls=(), **fields):
        self.args, self.rolls, self.fields = args, rolls, fields

    def url(self, route, campaign):
        return reverse(route, args=[campaign.pk, *self.args])

    def get(self, client, url):
        """Open the tray, with what a button would fill in."""
        query = {name: value for name, value in self.fields.items() if not isinstance(value, bytes)}
        return client.get(url, query, headers=HTMX)

    def post(self, client, url):
        loaded_dice.faces[:] = self.rolls
        fields = {
            name: SimpleUploadedFile(name, value) if isinstance(value, bytes) else value
            for name, value in self.fields.items()
        }
        return client.post(url, fields, headers=HTMX)

    def confirmed(self, person, route):
        """The same, as it is sent again from its preview."""
        preview = self.post(person.client, self.url(route, person.campaign))
        return Send(*self.args, **self.fields, seen=preview.context["form"].digest)


@dataclass(frozen=True)
class Example:
    name: str
    route: str
    allowed: set[str]
    undoable: bool
    set_up: Callable
    acts: bool = True  # or only opens a tray


class Examples(list):
    """A list of examples, and the decorator that adds to it."""

    def __call__(self, allowed=(), *, route=None, undoable=True, acts=True):
        """Give `route` for a further example of one that has its own already."""

        def add(set_up):
            name = set_up.__name__.replace("_", "-")
            self.append(Example(name, route or name, set(allowed), undoable, set_up, acts))
            return set_up

        return add
