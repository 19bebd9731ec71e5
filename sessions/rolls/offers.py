"""A kind of card: what it holds, how it is drawn, and what it offers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaigns.acting import Act
from campaigns.log import sentences
from campaigns.table import Table
from campaigns.viewers import Viewer
from rules.schema import Offer, Stored
from sessions.models import Roll


class Button(NamedTuple):
    label: str
    attributes: SafeString
    style: str = ""
    barred: str = ""  # why it can't be pressed
    note: str = ""  # what pressing it brings
    about: tuple[str, str] | None = None  # the name and text of the talent behind it


@dataclass(frozen=True)
class Card:
    schema: type[Stored]
    template: str
    buttons: Callable[[Table, Viewer, Roll], Iterable[Button]] = lambda table, viewer, roll: ()
    lock: Callable[[Act, Roll], None] = lambda act, roll: None
    keep: Callable[[Act, Roll], None] | None = None  # if its roller's Keep does more than lock it
    # End its optional offers, at its roller's next beat. A card without this outlasts other rolls.
    lapse: Callable[[Act, Roll], None] | None = None
    is_shared: bool = False  # whether several players answer it, not only the one who began it
    end_of_session: Callable[[Roll], None] = lambda roll: None  # for a card that doesn't lapse
    owed: Callable[[Roll], str] = lambda roll: ""  # what its roller has yet to do, in a few words
    prompts_gm: Callable[[Roll], bool] = lambda roll: False
    result: Callable[[Roll], str] = lambda roll: ""  # how it came out, for the story
    # Its record without the name of what it was aimed at, for when that is hidden.
    unaimed: Callable[[Roll], Stored] | None = None
    is_aside: bool = False  # on another roll's card it is a short row
    # Whether a point would buy a reroll.
    can_reroll: Callable[[Table, Roll], bool] = lambda table, roll: False


def offer_button(offer: Offer, attributes: SafeString) -> Button:
    label, barred = (sentences.said(each) if each else "" for each in (offer.label, offer.barred))
    return Button(
        label, attributes, "primary" if offer.key in ("momentum", "point") else "", barred
    )
