"""Every route, and a table that has something for each to name."""

from django.urls import URLResolver, get_resolver

from campaigns.games import GRIMWILD
from characters.models import Award, Nomination, Portrait
from rules.freedom.sheet import Feature
from rules.grimwild.sheet import Arc, Bond
from rules.grimwild.trackers import Arcana
from sessions.models import Call, GameSession, Note, Pool, Prep, Roll, Scene, Threat
from tests.cast import newest


def routes(patterns=None, prefix="", keys=()):
    for each in patterns or get_resolver().url_patterns:
        own = (*keys, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            yield from routes(
                each.url_patterns, f"{each.namespace}:" if each.namespace else prefix, own
            )
        elif each.name:
            yield prefix + each.name, own


ROUTES = dict(routes())


def shared_things(cast):
    """Something for every route to name, each belonging to the owner."""
    gm, ada = cast.gm, cast.ada
    cast.play_session()
    ada.does("nominate", character=cast.ben.pc, reason="The bridge")
    gm.does("write-note", name="A note")
    gm.does("write-scene", name="A scene")
    gm.does("call-roll" if cast.campaign.game is GRIMWILD else "call-check", ada.pc, stat="wits")
    ada.given(bonds=[{"id": "x"}])
    usual = {
        "campaign_id": cast.campaign.pk,
        **dict.fromkeys(("character", "row"), ada.pc),
        **{
            "model": "character",
            "step": ada.character.sheets.first_step,
            "number": 1,
            "seat": ada.seat.pk,
        },
        "seq": ada.edits("notes", "Mine"),
        "picture": Portrait.objects.create(campaign=cast.campaign, image=b"RIFF").pk,
        "portrait": Portrait.objects.create(campaign=cast.campaign, image=b"").pk,
        **{
            key: newest(model).pk
            for key, model in {
                "session": GameSession,
                "note": Note,
                "award": Award,
                "nomination": Nomination,
                "call": Call,
                "scene": Scene,
            }.items()
        },
    }
    special = {
        name: {"model": "note", "row": usual["note"]} for name in ("hide", "reveal", "scrap")
    }
    special |= {"edit": {"path": "notes"}, "add": {"path": "bonds"}, "remove": {"path": "bonds/x"}}
    return usual, special


def grimwild_things(cast):
    gm, ada = cast.gm, cast.ada
    usual, special = shared_things(cast)
    ada.given(
        "bulwark", "blessed", arcs=[Arc(id="x")], arcana=[Arcana(id="x")], bonds=[Bond(id="x")]
    )
    gm.does("add-pool", text="4d | Troll")
    gm.does("prepare", kind="monster", name="Ogre")
    gm.does("reveal", "prep", newest(Prep).pk)
    ada.does("start-quarrel", ada.pc, rival=cast.player("Cleo", "Tam").pc, stakes="The map")
    special |= {"more": {"path": "story"}, "less": {"path": "story"}}
    special["call-off"] = {"roll": newest(Roll).pk}
    special |= {
        "choose-path": {"path": "bard"},
        "make-move": {"move": "bridge"},
        "answer-quarrel": {"answer": "agree"},
    }
    tracker = "talents/bulwark/trackers/bulwark"
    usual |= {
        "roll": ada.rolls(4, 4).pk,
        "pool": newest(Pool).pk,
        "prep": newest(Prep).pk,
        "toward": cast.ben.pc,
    }
    usual |= {
        "stat": "wits",
        "harm": "bloodied",
        "response": "fight",
        "talent": "bulwark",
        "key": "tension",
    }
    usual |= {"holder": "talents/bulwark", "place": tracker, "at": tracker}
    return usual | dict.fromkeys(("arc", "item", "treasure", "move", "state"), "x"), special


def freedom_things(cast):
    usual, special = shared_things(cast)
    cast.ada.given(features=[Feature(id="x")])
    cast.gm.does("add-threat", name="Golem")
    cast.gm.does("prepare-threat", name="Ogre")
    cast.gm.does("reveal", "prep", newest(Prep).pk)
    cast.gm.does("set-scene", type="action", characters=cast.ada.pc)
    cast.ada.does("check-ability", cast.ada.pc, "fight", rolls=[9])
    usual |= {
        "roll": newest(Roll).pk,
        "prep": newest(Prep).pk,
        "threat": newest(Threat).pk,
        "participant": cast.campaign.shared.scene.participants[0].id,
    }
    return usual | {"ability": "fight", "resource": "mana", "feature": "x", "key": "story"}, special
