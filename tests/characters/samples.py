"""Synthetic files, written from the other tools' field definitions. Nobody exported them."""

from io import BytesIO

from PIL import Image

NOTE = "\n“Quotes” <b>bold</b> & déjà vu 🎲\nsecond line " * 70


def picture(size, kind="PNG", mode="RGB"):
    Image.new(mode, size).save(file := BytesIO(), kind)
    return file.getvalue()


def pool(dice, most=None):
    return {
        "type": "pool",
        "label": "Minor",
        "pool": {"diceNum": dice, "max": most},
        "points": {"value": 1, "max": 1},
    }


def foundry_actor():
    return {
        "name": "Zoë Marlowe",
        "type": "character",
        "_stats": {"systemId": "grimwild", "systemVersion": "0.5.3"},
        "system": {
            "path": "CLERIC",
            "stats": {
                "bra": {"value": 1},
                "agi": {"value": 2, "marked": True},
                "wit": {"value": 2},
                "pre": {"value": 3},
            },
            "xp": {"value": 9},
            "attributes": {"level": {"value": 1}},
            "spark": {"steps": [False, True]},
            "story": {"steps": []},
            "bloodied": {"marked": True, "pool": {"diceNum": 0}},
            "rattled": {"marked": False, "pool": {"diceNum": 0}},
            "conditions": [{"name": "Poisoned", "severity": "urgent", "pool": {"diceNum": 4}}],
            "backgrounds": [{"name": "Clergy", "wises": ["hymns", "", "relics"]}],
            "traits": [
                {"are": False, "value": "rash"},
                {"are": True, "value": "caring"},
                {"are": True, "value": "Caring"},
            ],
            "bonds": [{"name": "Wren", "description": "Deep Respect"}],
            "features": "tall, freckled, hums",
            "biography": "<p>Born at @UUID[Scene.abc]{the Abbey} &amp; raised.</p>"
            "<script>alert(1)</script><p>Rolls [[/r 2d6]].</p>",
        },
        "items": [
            {
                "type": "talent",
                "name": "Channel Divinity",
                "system": {
                    "core": True,
                    "notes": {"label": "God", "description": "<p>Hathe</p>"},
                    "trackers": [pool(5, 8) | {"label": "Major"}, pool(4, 8), pool(1, 8)],
                },
            },
            {"type": "talent", "name": "Otherwordly form", "system": {}},
            {
                "type": "talent",
                "name": "Bee Keeper",
                "system": {"description": "<p>Bees obey.</p>", "trackers": [pool(2, 3)]},
            },
            {
                "type": "arcana",
                "name": "Lamp",
                "system": {"tier": "major", "touchstones": "light—truth"},
            },
        ],
    }


def online_sheet():
    def stat(dice, marked=False):
        return {"dice": {"diceRemaining": dice}, "isMarked": marked}

    return {
        "profile": {"characterName": "Pip", "playerName": "", "distinctiveFeatures": ""},
        "stats": {
            "bodyStats": {"leftPool": stat(1), "rightPool": stat(3, True), "marked": False},
            "mentalStats": {"leftPool": stat(3), "rightPool": stat(1), "marked": True},
        },
        "spark": 2,
        "story": 1,
        "experience": 6,
        "conditions": [
            {
                "name": "Dying",
                "condType": {"$type": "UrgentCondition", "pool": {"diceRemaining": 3}},
            }
        ],
        "details": {
            "backgrounds": [
                {"description": None, "wises": [None, None, None]},
                {"description": "Urchin", "wises": ["alleys", None, None]},
            ],
            "traits": {
                "twoYouAre": [{"$type": "PremadeTrait", "label": "Curious"}, None],
                "oneYouArent": None,
            },
        },
        "bonds": [
            {
                "pcName": "Osk",
                "bondDesc": {"$type": "PremadeBond", "labelLeft": "Tense", "labelRight": "Doubts"},
            }
        ],
        "groupArc": {"$type": "CustomArc", "label": "Get rich"},
        "characterArc": [{"$type": "GrowthArc", "label": "Prove Myself"}, None],
        "charClass": "RogueClass",
        "coreTalent": {
            "$type": "a.b.ExpertiseTalent",
            "expertise": "Skullduggery",
            "contingency": {"diceRemaining": 2},
        },
        "talents": [
            {"$type": "WeaselTalent", "marked": True},
            "AnimalCompanionTalent",
            "AnimalCompanionIITalent",
        ],
    }
