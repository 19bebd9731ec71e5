"""Examples for the actions that no route of a campaign calls. Each returns the step to take."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from campaigns.acting import Actor
from campaigns.actions.people import reassign_seat
from sessions.discord import actions as discord
from sessions.models import Trouble, Webhook
from tests.cast import new_user, newest
from tests.discord.server import ADDRESS
from tests.examples.example import Examples

example = Examples()


def a_host():
    client = Client()
    client.force_login(new_user("Host", may_start_campaigns=True))
    return client


@example(undoable=False)
def join(cast):
    return lambda: Client().post(
        reverse("join", args=[cast.campaign.invite_token]), {"name": "Cleo"}
    )


@example(undoable=False)
def come_back(cast):
    link = reverse("come-back", args=[cast.campaign.invite_token])
    return lambda: Client().post(link, {"seat": cast.ada.seat.pk})


@example(undoable=False)
def claim(cast):
    cast.gm.does("offer-seat", cast.ada.seat.pk)
    return lambda: Client().post(reverse("claim", args=[cast.ada.seat.claim_token]))


@example(undoable=False)
def restore_campaign(cast):
    cast.gm.does("delete-campaign")
    return lambda: cast.gm.client.post(reverse("restore-campaign", args=[cast.campaign.pk]))


@example(undoable=False)
def delete_account(cast):
    cleo = cast.player("Cleo", "Tam")
    return lambda: cleo.client.post(reverse("delete-account"))


@example(undoable=False)
def reassign_a_seat(cast):
    return lambda: reassign_seat(cast.gm.actor, cast.ben.seat.pk, "Cleo", new_user("Cleo").pk)


@example(undoable=False)
def new_campaign(cast):
    fields = {"name": "Ours", "edition": cast.campaign.edition}
    return lambda: a_host().post(reverse("new-campaign"), fields)


@example(undoable=False)
def import_campaign(cast):
    file = SimpleUploadedFile("c.zip", cast.gm.get("export-campaign").getvalue())
    return lambda: a_host().post(reverse("import-campaign"), {"file": file}).getvalue()


@example(undoable=False)
def note_test_arrived(cast):
    return lambda: discord.note_test_arrived(Actor.operator("Discord", cast.campaign.pk))


@example(undoable=False)
def note_trouble(cast):
    cast.gm.does("connect-discord", address=ADDRESS)
    sender = Actor.operator("Discord", cast.campaign.pk)
    return lambda: discord.note_trouble(sender, newest(Webhook).pk, Trouble.GONE)
