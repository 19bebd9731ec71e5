"""What a campaign gathers with every session."""

from copy import copy

from django.db.models import F
from PIL import Image

from campaigns.acting import Actor
from campaigns.actions.editing import edit_field, set_hidden
from campaigns.actions.pictures import set_picture
from campaigns.models import Campaign, Change, Entry
from characters.grimwild.building import surprise_me
from characters.grimwild.story import take_spark
from characters.models import Character, Status
from characters.roster.actions import set_status
from characters.xp.actions import award_xp
from rules.grimwild.terms import Stat
from sessions.grimwild.prep import prepare
from sessions.grimwild.rolling import roll_stat
from sessions.handouts.actions import show
from sessions.journal.actions import write_note
from sessions.models import GameSession, Note, Prep, Roll, Scene
from sessions.models.roll import Stage
from sessions.scenes.preparing import write_scene
from sessions.scenes.running import start_scene
from tableside.porting.pictures.reading import encode

WORDS = ("Ash", "Bridge", "Crow", "Dusk", "Ember", "Fen", "Gate", "Hollow", "Iron")
PROSE = "The party came down to the ford at dusk, and [[{name}]] went over first. " * 3


def play_session(gm: Actor, pcs: dict[int, Actor], number: int, up_to: int, is_last: bool) -> None:
    """Until the log has `up_to` entries. Most of its rolls are copies."""
    gather(gm, list(pcs), number)
    if number > 1:
        repeat_rolls(Campaign.objects.get(pk=gm.campaign_id), up_to)
    if number == 1 or is_last:
        for turn, (pc, player) in enumerate(pcs.items()):
            roll_stat(player, pc, list(Stat)[turn % 4])
        take_spark(gm, pc)


def gather(gm: Actor, pcs: list[int], number: int) -> None:
    """Two notes, two prepared things, a scene and a picture; and now and then a PC retires."""
    campaign, title = gm.campaign_id, f"{WORDS[number % len(WORDS)]} {number}"
    text = PROSE.format(name=Character.objects.get(pk=pcs[0]).name)
    session = GameSession.of(campaign).get(number=number)
    edit_field(gm, session.label(), session.pk, ("notes",), text)

    for each in (2 * number, 2 * number + 1):
        write_note(gm, f"{title} note {each}", Note.Kind.values[each % 4], text)
        prepare(gm, "monster" if each % 10 else "faction", f"{title} {each}")
    set_hidden(gm, Prep.label(), Prep.of(campaign).latest("pk").pk, False)

    write_scene(gm, title, session.pk)
    scene = Scene.of(campaign).latest("pk").pk
    picture = encode(Image.new("RGB", (32, 32), (number % 256, number // 256, 0)))
    set_picture(gm, Scene.label(), scene, picture)
    start_scene(gm, scene)
    show(gm, Scene.label(), scene)
    if number % 2:
        write_scene(gm, f"{title}, for later")

    if number % 8 == 0:
        made = surprise_me(gm)
        assert made is not None
        pc = made.character_id or 0
        award_xp(gm, [pc], session_number=number)
        set_status(gm, pc, Status.RETIRED)


def repeat_rolls(campaign: Campaign, up_to: int) -> None:
    """Fill the log with copies of its first rolls, which is far quicker than making more."""
    rolls = list(Roll.of(campaign).filter(card="roll")[:5])
    played = [(roll, campaign.entries.get(seq=roll.seq)) for roll in rolls]
    made = {roll.pk: entry.changes.get(model=roll.label(), path="") for roll, entry in played}
    copies = []
    for seq in range(campaign.seq + 1, up_to + 1):
        roll, entry = played[seq % len(played)]
        roll, entry, change = copy(roll), copy(entry), copy(made[roll.pk])
        roll.pk = entry.pk = change.pk = None
        roll.seq = entry.seq = entry.revised = seq
        roll.stage, entry.session_number = Stage.CLOSED, campaign.session_number
        change.after = change.after | {"seq": seq}
        copies.append((roll, entry, change))
    Roll.objects.bulk_create(roll for roll, _, _ in copies)
    for roll, entry, _ in copies:
        entry.subject = entry.subject and f"{roll.label()}:{roll.pk}"
    Entry.objects.bulk_create(entry for _, entry, _ in copies)
    for roll, entry, change in copies:
        change.entry, change.row = entry, roll.pk
    Change.objects.bulk_create(change for _, _, change in copies)
    Campaign.objects.filter(pk=campaign.pk).update(seq=F("seq") + len(copies))
