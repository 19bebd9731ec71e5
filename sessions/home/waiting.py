"""What waits for someone between games."""

from collections.abc import Iterator
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.table import Table
from campaigns.viewers import Viewer
from campaigns.web import markup
from characters.models import Nomination
from characters.party import own_characters
from sessions.cycle.fragments import unpublished
from sessions.models import Trouble, Webhook
from sessions.zero.steps import unbonded


class Task(NamedTuple):
    text: str
    button: str
    url: str = ""
    opens: str = ""  # the attributes of a button, in place of a link


def waiting_for(table: Table, viewer: Viewer) -> Iterator[Task]:
    campaign, own = table.campaign, own_characters(table, viewer)
    if viewer.plays and not viewer.is_gm and not own:
        yield Task(
            _("You have no character yet."), _("Make one"), markup.route(campaign.pk, "table")
        )
    move = getattr(campaign.shared, "move", None)
    if move and (viewer.is_gm or not all(move.choices_of(pc.pk) for pc in own)):
        proposed = _("A move to the Community Edition is proposed.")
        yield Task(proposed, _("See what changes"), markup.route(campaign.pk, "edition"))
    for pc in own:
        if step := pc.builder_step:
            unfinished = _("%(name)s isn’t finished.") % {"name": pc.name}
            yield Task(unfinished, _("Go on"), markup.route(campaign.pk, "build", pc.pk, step))
        elif pc.level_up_waits:
            grown = _("%(name)s can level up.") % {"name": pc.name}
            yield Task(grown, _("Level up"), markup.route(campaign.pk, "character", pc.pk))
        for other in unbonded(table, pc)[:1]:
            untied = _("%(name)s has no bond with %(other)s yet.") % {
                "name": pc.name,
                "other": other.name,
            }
            ties = markup.opens(campaign.pk, pc.sheets.bond_route, pc.pk, other.pk)
            yield Task(untied, _("Tie one"), opens=ties)
    if viewer.is_gm:
        yield from _for_the_gm(table, viewer)


def _for_the_gm(table: Table, viewer: Viewer) -> Iterator[Task]:
    campaign = table.campaign
    seat = table.seats.get(viewer.seat_id or 0)
    gms = [each for each in table.seats.values() if each.is_gm and each.user_id]
    if seat and [each for each in gms if not each.removed] == [seat] and not seat.has_password:
        alone = _("You are the only GM, so nobody could let you back in on a new device.")
        yield Task(alone, _("Set a password"), reverse("account"))
    if session := unpublished(table):
        drafted = _("The write-up of session %(number)s is a draft.") % {"number": session.number}
        yield Task(drafted, _("Finish it"), markup.route(campaign.pk, "session", session.pk))
    if count := Nomination.waiting(campaign).count():
        nominated = ngettext(
            "%(count)s moment is nominated for a bonus.",
            "%(count)s moments are nominated for a bonus.",
            count,
        )
        yield Task(nominated % {"count": count}, _("Decide"), markup.route(campaign.pk, "ledger"))
    if Webhook.objects.filter(campaign=campaign, trouble=Trouble.GONE).exists():
        connects = markup.opens(campaign.pk, "connect-discord")
        yield Task(str(Trouble.GONE.label), _("Connect"), opens=connects)
    if not campaign.time_zone:
        borrowed = _("Dates follow the server’s time zone, %(zone)s.") % {"zone": campaign.zone}
        yield Task(borrowed, _("Use mine"), opens=markup.opens(campaign.pk, "set-zone"))
