"""What the fields of Grimwild's records are called. Any other goes by its own name."""

from rules.terms import Term, gettext_noop

_ARCS = {
    "arcs/*": Term("arc {0}"),
    "arcs/*/text": Term("arc"),
    "arcs/*/closed": Term("arc {0}", ("open", "closed")),
}
_TRACKER = {
    "": Term("%s"),
    "/value": Term("%s"),
    "/label": Term("name for a tracker"),
    "/kind": Term("kind of tracker for %s"),
    "/size": Term("maximum for %s"),
    "/starts_full": Term("start for %s", ("empty", "full")),
    "/reset": Term("reset for %s"),
    "/pool_type": Term("kind of pool for %s"),
    "/lines": Term("%s"),
    "/lines/*": Term("line of %s"),
    "/lines/*/text": Term("%s"),
}
_TRACKERS = {
    f"{holder}trackers/*{path}": term._replace(name=term.name.replace("%s", own))
    for holder, own in (("", "{0}"), ("talents/*/", "{1} ({0})"), ("arcana/*/", "{1} ({0})"))
    for path, term in _TRACKER.items()
}

SHEET = {
    **_ARCS,
    **_TRACKERS,
    "stats/*": Term("{0}"),
    "marks/*": Term(
        "{0}",
        ("unmarked", "marked"),
        (gettext_noop("{name}’s mark on {field} clears."), gettext_noop("{name}: {field} marked.")),
    ),
    "bloodied": Term(
        "harm",
        ("not bloodied", "bloodied"),
        (gettext_noop("{name} is no longer bloodied."), gettext_noop("{name} is bloodied.")),
    ),
    "rattled": Term(
        "harm",
        ("not rattled", "rattled"),
        (gettext_noop("{name} is no longer rattled."), gettext_noop("{name} is rattled.")),
    ),
    "desperate": Term(
        "harm",
        ("not desperate", "desperate"),
        (gettext_noop("{name} is no longer desperate."), gettext_noop("{name} is desperate.")),
    ),
    "dropped": Term(
        "state",
        ("standing", "dropped"),
        (gettext_noop("{name} is back up."), gettext_noop("{name} is dropped.")),
    ),
    "vexed": Term(
        "vex",
        ("not vexed", "vexed"),
        (gettext_noop("{name} is no longer vexed."), gettext_noop("{name} is vexed.")),
    ),
    "stays_down": Term("recovery", ("at the scene’s end", "not at the scene’s end")),
    "rolled_for_drop": Term("dropped roll", ("not made", "made"), bookkeeping=True),
    "retiring": Term("retirement", ("not planned", "near"), in_feed=True),
    "regenerating": Term("roll for Regeneration", ("not due", "due"), bookkeeping=True),
    "blows": Term("damage to ward off", bookkeeping=True),
    "changed_course": Term("course this session", ("unchanged", "changed"), bookkeeping=True),
    "level_floor": Term("lowest level"),
    "builder_step": Term("place in the builder", bookkeeping=True),
    "carried": Term("slots in use"),
    "tokens": Term("initiative tokens"),
    "backgrounds/*": Term("background {0}"),
    "backgrounds/*/name": Term("background"),
    "backgrounds/*/wises/*": Term("wises for {0}"),
    "traits/*": Term("traits"),
    "desires/*": Term("desires"),
    "features/*": Term("features"),
    "bonds/*": Term("bond toward {0}"),
    "bonds/*/text": Term("bond toward {0}"),
    "bonds/*/target": Term("bonds"),
    "conditions/*": Term("condition {0}", in_feed=True),
    "conditions/*/name": Term("conditions"),
    "conditions/*/pool": Term("pool for {0}", unit="d"),
    "talents/*": Term("talent {0}"),
    "talents/*/name": Term("name for a talent"),
    "talents/*/notes": Term("notes on {0}"),
    "talents/*/interrupts": Term("talent {0}", ("not an interrupt", "an interrupt")),
    "talents/*/takes_push": Term("talent {0}", ("without a push", "with a push")),
    "talents/*/times": Term("picks of {0}"),
    "talents/*/replaces_oath": Term("talent {0}", ("a pick", "in place of Oathsworn")),
    "former_cores": Term("core talents of former paths", bookkeeping=True),
    "forsworn": Term("broken oath", bookkeeping=True),
    "redeemed": Term("redemption", ("unused", "used")),
    "shape": Term("wild shape"),
    "shape/*": Term("{0} in a wild shape"),
    "arcana/*": Term("item {0}"),
    "arcana/*/name": Term("name for an item"),
    "arcana/*/expendable": Term("item {0}", ("lasting", "expendable")),
    "arcana/*/given_by": Term("talent that {0} came with", bookkeeping=True),
    "arcana/*/notes": Term("notes on {0}"),
    "buffs/*": Term("buff {0}"),
    "buffs/*/text": Term("buff"),
    "setups/*": Term("setup {0}"),
    "setups/*/text": Term("setup"),
    "setups/*/assist": Term("waiting die", ("a setup", "an assist")),
    "setups/*/at_risk": Term("helper", ("safe", "at risk")),
    "setups/*/lasts": Term("setup", ("for one roll", "for the scene")),
    "setups/*/options": Term("helper’s talents", bookkeeping=True),
}

PARTY = {
    "concept/*": Term("the party’s concept"),
    "arcs": Term("the group arcs"),
    "arcs/*": Term("the group arc {0}"),
    "arcs/*/text": Term("a group arc"),
    "arcs/*/closed": Term("the group arc {0}", ("open", "closed")),
    "treasure": Term("the party’s treasure"),
    "treasure/*": Term("the treasure {0}"),
    "treasure/*/name": Term("the party’s treasure"),
    "treasure/*/tier": Term("the tier of {0}"),
    "treasure/*/holder": Term("who holds {0}"),
    "move": Term("the move to the Community Edition", bookkeeping=True),
    "packs_loaded": Term("the content packs", bookkeeping=True),
}

CHALLENGE = {
    "traits/*": Term("trait {0}"),
    "traits/*/text": Term("traits"),
    "moves/*": Term("move {0}"),
    "moves/*/text": Term("moves"),
    "moves/*/tension": Term("Tension cost for {0}"),
    "fail_states/*": Term("fail state {0}"),
    "fail_states/*/text": Term("fail states"),
    "known": Term("public description"),
    "avoids": Term("dislikes"),
    "traits_known": Term("traits", ("the GM’s", "known to the players")),
    "own_secret": Term("secrecy", bookkeeping=True),
    "phases": Term("linked pools to come"),
    "spent_phases": Term("spent linked pools", bookkeeping=True),
    "link": Term("link to other challenges"),
    "restarts": Term("end", ("stopping at 0", "starting again at 0")),
}

PREPARED = {
    **CHALLENGE,
    "parts": Term("pools and challenges"),
    "parts/*": Term("pool {0}"),
    "parts/*/text": Term("pools and challenges"),
    "threats/*": Term("threat {0}"),
    "threats/*/text": Term("threats"),
    "tables/*": Term("table {0}"),
    "tables/*/name": Term("name for a table"),
    "tables/*/rows": Term("results for {0}"),
}
