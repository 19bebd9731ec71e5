"""What the fields of Freedom Fantasies' records are called. Any other goes by its own name."""

from rules.terms import Term

_PARTS = {
    "hp": Term("HP"),
    "damage": Term("Damage", in_feed=True),
    "resources/*/current": Term("{0}"),
    "resources/*/limit": Term("{0} Limit"),
    "aspects": Term("Aspects"),
    "aspects/*": Term("Aspect {0}"),
    "aspects/*/name": Term("Aspects"),
    "bonds": Term("Bonds"),
    "bonds/*": Term("Bond toward {0}"),
    "bonds/*/target": Term("Bonds"),
    "bonds/*/feelings": Term("Feelings toward {0}"),
}

SHEET = {
    **_PARTS,
    "role": Term("Role"),
    "level": Term("Level"),
    "abilities/*/base": Term("{0}"),
    "abilities/*/stress": Term("Stress on {0}", in_feed=True),
    "unplaced_stress": Term("Stress to place", in_feed=True),
    "short_rest_claimed": Term("Short Rest", ("unclaimed", "claimed")),
    "activities": Term("Activities this Downtime"),
    "themes": Term("Themes"),
    "themes/*": Term("Theme {0}"),
    "themes/*/name": Term("Themes"),
    "themes/*/benefits": Term("Benefits from {0}"),
    "features": Term("Features and Spells"),
    "features/*": Term("Feature {0}"),
    "features/*/name": Term("Features and Spells"),
    "features/*/text": Term("description of {0}"),
    "features/*/resource": Term("Resource for {0}"),
    "features/*/max_cost": Term("highest cost for {0}"),
    "conditions": Term("Conditions"),
    "conditions/*": Term("Condition {0}", in_feed=True),
    "conditions/*/name": Term("Conditions"),
    "builder_step": Term("place in the builder", bookkeeping=True),
}

THREAT = {
    **_PARTS,
    "dc": Term("DC"),
    "nature": Term("kind"),
    "known": Term("public description"),
    "abilities/*": Term("ability {0}"),
    "abilities/*/name": Term("abilities"),
    "abilities/*/text": Term("description of {0}"),
    "abilities/*/tension": Term("Tension cost for {0}"),
}

STORY = {
    "dc": Term("the announced DC", in_feed=True),
    "downtime": Term("Downtime", ("over", "under way")),
    "questions": Term("the Questions"),
    "questions/*": Term("the Question {0}"),
    "questions/*/text": Term("a Question"),
    "questions/*/xp": Term("the XP for {0}"),
    "scene/type": Term("the Scene’s type"),
    "scene/title": Term("the Scene’s title"),
    "scene/goals": Term("the Scene’s goals"),
    "scene/round": Term("the round"),
    "scene/gm_first": Term("the first Phase", ("the Players’", "the GM’s")),
    "scene/gm_phase": Term("the Phase", ("the Players’", "the GM’s")),
    "scene/participants": Term("the turn list", bookkeeping=True),
}
