"""Who can read the table is a matter of access, so none of these can be undone."""

from django.utils.translation import gettext_noop

from campaigns.acting import GMS, Act, action
from campaigns.models import Audience, Kind
from rules.refusal import Refusal
from sessions.discord.api import read_address
from sessions.models import Trouble, Webhook


@action(GMS)
def connect_discord(
    act: Act, address: str = "", beats: bool = True, write_ups: bool = True, dates: bool = True
) -> None:
    """Without an address, the webhook stays and only what is posted changes."""
    webhook = Webhook.at(act.campaign)
    picks = {"beats": beats, "write_ups": write_ups, "dates": dates}
    if webhook and (not address or _is_same(webhook, address)):
        if Webhook.objects.filter(pk=webhook.pk).exclude(**picks).update(**picks):
            _log(act, gettext_noop("{who} changed what is posted to Discord."))
        return
    url, thread_id = read_address(address)
    Webhook.objects.filter(campaign=act.campaign).delete()
    seq = act.campaign.seq
    Webhook.objects.create(
        campaign=act.campaign, address=url, thread_id=thread_id, since=seq, cursor=seq, **picks
    )
    # Everyone learns that what they do in the open is now repeated elsewhere.
    _log(act, gettext_noop("{who} connected a Discord channel."), Audience.TABLE, quiet=False)


def _is_same(webhook: Webhook, address: str) -> bool:
    url, thread_id = read_address(address)
    if url == webhook.address and webhook.is_gone:
        raise Refusal("Discord no longer knows that webhook. Make a new one there.")
    in_same_thread = thread_id == webhook.thread_id or (webhook.is_forum and not thread_id)
    return url == webhook.address and in_same_thread


@action(GMS, when_closed=True)
def disconnect_discord(act: Act) -> None:
    if webhook := Webhook.at(act.campaign):
        webhook.delete()
        _log(act, gettext_noop("{who} disconnected Discord."), Audience.TABLE, quiet=False)


@action(GMS)
def send_test(act: Act) -> None:
    """The sender finds this entry by its action's name."""
    webhook = Webhook.at(act.campaign)
    if webhook is None or webhook.is_gone:
        raise Refusal("Connect a webhook first.")
    Webhook.objects.filter(pk=webhook.pk).update(trouble="")
    _log(act, gettext_noop("{who} sent a test to Discord."))


@action(GMS, when_closed=True)
def note_test_arrived(act: Act) -> None:
    _log(act, gettext_noop("The test arrived in Discord."))


@action(GMS, when_closed=True)
def note_trouble(act: Act, webhook: int, trouble: Trouble) -> None:
    """Said once for as long as it lasts. Only what needs the GM's hand reaches their feed."""
    row = Webhook.objects.filter(campaign=act.campaign, pk=webhook)
    if row.exclude(trouble=trouble).update(trouble=trouble):
        _log(act, str(Trouble(trouble).label), quiet=trouble == Trouble.UNREACHABLE)


def _log(act: Act, wording: str, audience: Audience = Audience.GMS, quiet: bool = True) -> None:
    # An entry of the settings' kind makes every screen fetch itself, which no mere report should.
    kind = Kind.CAMPAIGN if act.seat else Kind.SESSION
    act.log(kind, wording, audience=audience, quiet=quiet, undoable=False)
