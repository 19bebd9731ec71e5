"""An actor exported from the Grimwild system for Foundry VTT."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from rules.grimwild.books import FIRST
from rules.grimwild.catalogue import PATHS
from rules.grimwild.sheet import MAX_SPARK, Bond, Condition
from rules.grimwild.terms import Harm, PoolType, Reset, Severity, Stat, Tier
from rules.grimwild.trackers import Arcana, Talent, Tracker
from rules.limits import MAX_DICE, MAX_LIST, MAX_NOTE, MAX_SENTENCE
from tableside.porting.characters.draft import Draft, Imported, talent_key
from tableside.porting.characters.foundry_trackers import match_trackers
from tableside.porting.files import ForeignData, squash

SEVERITIES = {squash(severity): severity for severity in Severity}


def read(actor: ForeignData, slow_xp: bool, talent_ids: Mapping[str, str]) -> Imported:
    draft, system = Draft(actor["name"], slow_xp), actor["system"]
    sheet = draft.sheet
    draft.notes += [system["biography"].prose, system["notes"].prose]
    draft.set_xp(system["xp.value"])
    for stat in Stat:
        draft.set_stat(stat, system[f"stats.{stat[:3]}.value"], system[f"stats.{stat[:3]}.marked"])
    sheet.spark = min(MAX_SPARK, sum(step.flag for step in system["spark.steps"]))
    _read_damage(
        draft,
        system,
        actor["_stats.systemVersion"].text or actor["flags.exportSource.systemVersion"].text,
    )
    draft.set_backgrounds(system["backgrounds"], "name")
    for group, what in (("traits", "A trait"), ("desires", "A desire")):
        held, rejected = (
            [each["value"] for each in system[group] if each["are"].flag is are]
            for are in (True, False)
        )
        setattr(sheet, group, draft.leanings(held, rejected, what))
    draft.set_features(system["features"])
    sheet.bonds = [
        Bond(
            target=draft.short(bond["name"], _("A bond")),
            text=draft.short(bond["description"], _("A bond")),
        )
        for bond in draft.several(system["bonds"], "bonds")
        if bond["name"] or bond["description"]
    ]
    for item in draft.several(actor["items"], "items"):
        match item["type"].text.casefold():
            case "talent":
                _read_talent(draft, item, talent_ids)
            case "arcana":
                sheet.arcana += [read_arcana(item)]
            case _:
                draft.set_aside(
                    f"The item “{item['name'].name}”",
                    item["system.description"].prose or item["name"].text,
                )
    # A new character has no boxes at all, which doesn't mean that its story is spent.
    steps = list(system["story.steps"])
    sheet.story = (
        min(MAX_DICE, sum(step.flag for step in steps)) if steps else sheet.story_per_session
    )
    if secrets := list(_secrets_in(actor)):
        draft.warn("Its secret sections are kept as a secret between its player and the GM.")
    imported = draft.finish(system["path"].name)
    imported.secret = draft.fitted("\n\n".join(secrets), _("The secrets"))
    return imported


def _secrets_in(data: ForeignData) -> Iterator[str]:
    """Any rich text may hold one: the biography, the notes, or an item's description."""
    yield from data.secrets
    for each in data:
        yield from _secrets_in(each)


def _read_damage(draft: Draft, system: ForeignData, version: str) -> None:
    for harm in Harm:
        # Before 0.2.0, harm was a pool with dice in it.
        early = version.startswith("0.1.") or system[f"{harm}.marked"].value is None
        dice = system[f"{harm}.diceNum"].number or system[f"{harm}.pool.diceNum"].number or 0
        setattr(draft.sheet, harm, dice > 0 if early else system[f"{harm}.marked"].flag)
        if dice and not early:
            draft.set_aside(_("The healing pool for %(harm)s") % {"harm": harm}, f"{dice}d")
    draft.sheet.dropped = system["dropped"].flag
    for each in draft.several(system["conditions"], "conditions"):
        severity = SEVERITIES.get(squash(each["severity"].text), Severity.SHORT_TERM)
        pool = 0 if severity is Severity.PERMANENT else _within(each["pool.diceNum"])
        draft.sheet.conditions += [
            Condition(
                name=draft.short(each["name"], _("A condition")),
                severity=severity,
                pool=pool or None,
            )
        ]


def _read_talent(draft: Draft, item: ForeignData, talent_ids: Mapping[str, str]) -> None:
    system, name = item["system"], item["name"].name
    key = talent_ids.get(item["_stats.compendiumSource"].text.rpartition(".")[2]) or talent_key(
        name
    )
    path = PATHS.get(squash(system["path"].text))
    if not key and path and system["core"].flag and item["_stats.compendiumSource"]:
        # A path has one core talent, whatever language names it.
        key = path.core.key
    theirs = read_trackers(system)
    talent = draft.add_talent(key) if key else None
    if talent is None:
        talent = Talent(
            name=name or "Unnamed",
            summary=draft.fitted(system["description"].prose, name),
            trackers=theirs,
        )
        draft.sheet.talents += [talent]
        draft.warn("{name} is kept as a homebrew talent.", name=talent.name)
    else:
        match_trackers(draft, talent, theirs)
    label, notes = system["notes.label"].name, system["notes.description"].prose
    draft.note_on(talent, f"{label}: {notes}" if label and notes else notes)


def read_trackers(system: ForeignData, *, power: bool = False) -> list[Tracker]:
    trackers = []
    for each in list(system["resources"] or system["trackers"])[:MAX_LIST]:
        label = each["label"].name or "Uses"
        if each["type"].text.casefold() == "pool":
            dice = _within(each["pool.diceNum"])
            pool_type = (
                PoolType.POWER
                if each["pool.powerPool"].flag or (power and "power" in label.lower())
                else PoolType.RESOURCE
            )
            trackers.append(
                Tracker.pool(label, max(dice, _within(each["pool.max"])), pool_type, value=dice)
            )
        else:
            points = _within(each["points.value"])
            trackers.append(
                Tracker(
                    label=label,
                    size=max(1, points, _within(each["points.max"])),
                    value=points,
                    reset=Reset.MANUAL,
                )
            )
    return trackers


def read_arcana(item: ForeignData) -> Arcana:
    system = item["system"]
    tier, limitations = system["tier"].text.casefold(), system["limitations"].prose
    notes = [
        system["description"].prose,
        system["notes.description"].prose,
        limitations * (len(limitations) > MAX_SENTENCE),
    ]
    return Arcana(
        name=item["name"].name or "Unnamed",
        tier=Tier(tier) if tier in FIRST.tiers else Tier.MINOR,
        notes="\n\n".join(filter(None, notes))[:MAX_NOTE],
        touchstones=system["touchstones"].text.replace("—", ", ")[:MAX_SENTENCE],
        limitations=limitations * (len(limitations) <= MAX_SENTENCE),
        trackers=read_trackers(system, power=True),
    )


def _within(value: ForeignData) -> int:
    return max(0, min(value.number or 0, MAX_DICE))
