"""`char.gw.json`, as the stand-alone Grimwild online sheet saves it."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from rules.grimwild.catalogue import FREE_PUSH
from rules.grimwild.sheet import MAX_SPARK, Arc, Bond, Condition
from rules.grimwild.terms import Severity, Stat, TrackerKind
from rules.grimwild.trackers import DOMAINS, Talent, Tracker
from rules.limits import MAX_DICE, MAX_SENTENCE
from tableside.porting.characters.draft import Draft, Imported, talent_key
from tableside.porting.files import ForeignData, squash

STATS = {
    Stat.BRAWN: "bodyStats.leftPool",
    Stat.AGILITY: "bodyStats.rightPool",
    Stat.WITS: "mentalStats.leftPool",
    Stat.PRESENCE: "mentalStats.rightPool",
}
# Their names for a core talent's fields, where ours differ.
TRACKERS = {
    "frenzy": "free-frenzies",
    "style": "fighting-style",
    "interrupt": "interrupts",
    "power": "power-points",
    "weakness": "uses",
    "expertise": "skillset",
    "pathsandtechs": "magic-paths-and-techniques",
    "gifts": "gift-faces",
}
SEVERITIES = {f"{squash(severity)}condition": severity for severity in Severity}


def variant(value: ForeignData) -> str:
    return (value["$type"].text or value.text).rpartition(".")[2]


def read(data: ForeignData, slow_xp: bool) -> Imported:
    draft = Draft(data["profile.characterName"], slow_xp)
    sheet, details = draft.sheet, data["details"]
    draft.notes.append(data["notes"].text)
    draft.set_aside(_("The player’s name"), data["profile.playerName"].text)
    draft.set_features(data["profile.distinctiveFeatures"])
    draft.set_xp(data["experience"], starts_at=1)
    for stat, path in STATS.items():
        draft.set_stat(
            stat, data[f"stats.{path}.dice.diceRemaining"], data[f"stats.{path}.isMarked"]
        )
    sheet.bloodied, sheet.rattled = (
        data["stats.bodyStats.marked"].flag,
        data["stats.mentalStats.marked"].flag,
    )
    sheet.spark = draft.count(data["spark"], "Spark", 0, 0, MAX_SPARK)
    sheet.story = draft.count(data["story"], "Story", 2, 0, MAX_DICE)
    for each in draft.several(data["conditions"], "conditions"):
        severity = SEVERITIES.get(squash(variant(each["condType"])), Severity.SHORT_TERM)
        pool = draft.count(
            each["condType.pool.diceRemaining"], "A condition’s pool", 0, 0, MAX_DICE
        )
        sheet.conditions += [
            Condition(
                name=draft.short(each["name"], _("A condition")),
                severity=severity,
                pool=pool or None,
            )
        ]
    draft.set_backgrounds(details["backgrounds"], "description")
    sheet.traits = draft.leanings(
        _labels(details["traits.twoYouAre"]), [details["traits.oneYouArent.label"]], "A trait"
    )
    sheet.desires = draft.leanings(
        _labels(details["desires.twoYouWant"]), [details["desires.oneYouDont.label"]], "A desire"
    )
    for bond in draft.several(data["bonds"], "bonds"):
        text = " ".join(
            _strings(bond["bondDesc"])
            if not bond["bondDesc.labelLeft"]
            else (bond[f"bondDesc.label{side}"].text for side in ("Left", "Right"))
        )
        sheet.bonds += [
            Bond(
                target=draft.short(bond["pcName"], _("A bond")),
                text=draft.short(ForeignData(text), _("A bond")),
            )
        ]
    sheet.arcs = [
        Arc(text=draft.short(arc["label"], _("An arc")))
        for arc in draft.several(data["characterArc"], "arcs")
        if arc["label"]
    ]
    draft.set_aside(_("The group arc"), data["groupArc.label"].text)
    for talent in filter(None, [data["coreTalent"], *draft.several(data["talents"], "talents")]):
        _read_talent(draft, talent)
    return draft.finish(re.sub("(?i)class$", "", variant(data["charClass"])))


def _labels(values: ForeignData) -> list[ForeignData]:
    return [each["label"] for each in values]


def _strings(value: ForeignData) -> Iterator[str]:
    if isinstance(value.value, dict):
        value = ForeignData(
            [each for key, each in value.value.items() if key.casefold() != "$type"]
        )
    if isinstance(value.value, list):
        for each in value:
            yield from _strings(each)
    elif value.text:
        yield value.text


def _read_talent(draft: Draft, data: ForeignData) -> None:
    name = re.sub("(?i)talent$", "", variant(data))
    key = talent_key(name) or talent_key(re.sub("(?i)ii$", "", name))
    talent = draft.add_talent(key) if key else None
    if talent is None:
        talent = Talent(
            name=ForeignData(re.sub("(?<=[a-z])(?=[A-Z])", " ", name)).name or "Unnamed"
        )
        draft.sheet.talents += [talent]
        draft.warn("{name} is kept as a homebrew talent.", name=talent.name)
    # Growth dice first, as they set how full a domain can be.
    for field in (
        sorted(data.value, key=lambda key: squash(key) != "upgrades")
        if isinstance(data.value, dict)
        else ()
    ):
        value = ForeignData(data.value[field])
        if squash(field) == "type" or _read_field(draft, talent, squash(field), value):
            continue
        if kept := ", ".join(_strings(value)) or ("yes" if value.value is True else ""):
            draft.warn(
                "{name}: “{field}” is kept in its notes.", name=talent.name, field=field[:40]
            )
            draft.note_on(talent, f"{field}: {kept}")


def _read_field(draft: Draft, talent: Talent, field: str, value: ForeignData) -> bool:
    if talent.key == "channel-divinity" and field in ("pools", "upgrades"):
        return _read_domains(draft, talent, field, value)
    tracker = _tracker_for(talent, field)
    if tracker is None:
        return False
    if tracker.kind is TrackerKind.TEXT:
        return _write(tracker, list(_strings(value)))
    if field == "marked":
        tracker.value = 0 if value.flag else tracker.value
        return True
    number = (value["diceRemaining"] or value).number
    if number is not None:
        draft.set_tracker(talent, tracker, number)
    return number is not None


def _tracker_for(talent: Talent, field: str) -> Tracker | None:
    if field == "pool":
        return next((each for each in talent.trackers if each.kind is TrackerKind.POOL), None)
    if field == "marked":
        single = (
            each
            for each in talent.trackers
            if each.kind is TrackerKind.POINTS and each.size == 1 and each.starts_full
        )
        return talent.tracker(FREE_PUSH) or next(single, None)
    return next(
        (each for each in talent.trackers if squash(each.id) == squash(TRACKERS.get(field, field))),
        None,
    )


def _write(tracker: Tracker | None, texts: list[str]) -> bool:
    if (
        tracker is None
        or len(texts) > len(tracker.lines)
        or any(len(text) > MAX_SENTENCE for text in texts)
    ):
        return False
    for line, text in zip(tracker.lines, texts, strict=False):
        line.text = text
    return True


def _read_domains(draft: Draft, talent: Talent, field: str, value: ForeignData) -> bool:
    pools = [
        (tracker, each)
        for key, each in zip(DOMAINS, value, strict=False)
        if (tracker := talent.tracker(key))
    ]
    if field == "upgrades":
        grown = [tracker.label for tracker, each in pools for _ in range(min(each.number or 0, 4))]
        return _write(talent.tracker("growth-dice-assigned-to"), grown)
    for tracker, each in pools:
        if (dice := each["pool.diceRemaining"].number) is not None:
            draft.set_tracker(talent, tracker, dice)
    return _write(talent.tracker("domains"), [each["label"].text for _, each in pools])
