"""The list of what is prepared, a page at a time, and of the game's ready-made foes."""

from collections.abc import Container

from django.db.models import Case, When
from django.db.models.functions import Lower
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.live.drawings import drawn
from campaigns.models import Campaign
from campaigns.viewers import Viewer
from campaigns.web import markup
from campaigns.web.paging import Page, holding, page_of
from sessions.games import staging_of
from sessions.models import Prep

A_PAGE = 30
# What the GM's list says of a foe beside its name, in one game or another.
DESCRIBED_BY = ("tier", "role", "nature")
_BY_KIND = Case(*(When(kind=kind, then=at) for at, kind in enumerate(Prep.Kind.values)))


def prepared_page(campaign: Campaign, viewer: Viewer, text: str, number: int) -> Page[Prep]:
    preps, columns = Prep.of(campaign), ["name", "kind"]
    if viewer.is_gm:
        columns += [f"data__{key}" for key in DESCRIBED_BY]
    else:
        preps = preps.filter(hidden=False)
    found = preps.filter(holding(text, *columns)).order_by(_BY_KIND, Lower("name"), "pk")
    return page_of(found, number, A_PAGE)


def ready_made(campaign: Campaign, text: str) -> list[str]:
    """Those that have these words, and that the GM hasn't made their own."""
    stock, words = staging_of(campaign).stock, text.casefold().split()
    own = Prep.castable(campaign).annotate(key=Lower("name"))
    taken = own.filter(key__in=[name.lower() for name in stock]).values_list("key", flat=True)
    found = []
    for name, (kind, record) in sorted(stock.items()):
        said = (getattr(record, key, "") for key in (*DESCRIBED_BY, "known"))
        line = " ".join(map(str, [name, kind, _("Ready-made"), *said])).casefold()
        if name.lower() not in taken and all(word in line for word in words):
            found.append(name)
    return found


def own_lines(
    campaign: Campaign, viewer: Viewer, preps: list[Prep], in_play: Container[int]
) -> SafeString:
    rows = [(prep, prep.pk in in_play) for prep in preps]
    inputs = [(prep.pk, prep.name, prep.kind, prep.hidden, prep.data, on) for prep, on in rows]
    return drawn(
        ("prepared", campaign.pk, campaign.edition, viewer.is_gm, inputs),
        lambda: markup.draw("sessions/foes/own.html", campaign=campaign, viewer=viewer, preps=rows),
    )


def stock_lines(campaign: Campaign, viewer: Viewer, names: list[str]) -> SafeString:
    def draw() -> SafeString:
        stock = staging_of(campaign).stock
        preps = [
            Prep(kind=stock[name][0], name=name, data=stock[name][1].model_dump(mode="json"))
            for name in names
        ]
        return markup.draw(
            "sessions/foes/stock.html", campaign=campaign, viewer=viewer, stock=preps
        )

    rules = campaign.pk, campaign.edition, campaign.momentum_on
    return drawn(("stock", rules, viewer.is_gm, names), draw)
