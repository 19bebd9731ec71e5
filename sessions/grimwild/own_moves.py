"""A PC's own moves as buttons on Play, and the uses that they have left."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaigns.log.sentences import said
from campaigns.web.markup import opens, post
from characters.models import Character
from rules.grimwild import deeds, wards
from rules.grimwild.at_hand import OwnMove, own_moves
from rules.grimwild.catalogue import FREE_PUSH
from rules.grimwild.damage import WARDS
from rules.grimwild.deed_rules import PUSH, SPARK, STORY
from rules.grimwild.deed_ways import Doing
from rules.grimwild.effects import Timing
from rules.grimwild.options import options
from rules.grimwild.sheet import Blow, Sheet
from rules.grimwild.terms import PoolType, Stat, TrackerKind
from rules.grimwild.trackers import TENET_STATES, Talent, Tracked, Tracker
from sessions.grimwild.deeds import doing, title
from sessions.rolls.offers import Button

# These have a button of their own, here or on a card, or are no uses at all.
SPENT_ELSEWHERE = ("frenzy", "hunters-mark", "oathsworn", "wild-shape")
STORED_FACES = ("gift-faces", "omen-faces")
WORDS_OF_POWER = "words-of-power"


class Reserve(NamedTuple):
    label: str
    tracker: Tracker
    size: int
    words: Sequence[str] = ()  # of a text tracker, those still to use


def reserves(pc: Character) -> list[Reserve]:
    """What stands beside the moves: the core talent's uses, and the wards' dice."""
    return [
        Reserve(
            talent.title(tracker), tracker, talent.size(tracker, pc.level), _unused(talent, tracker)
        )
        for talent in pc.typed(Sheet).talents
        for tracker in talent.trackers
        if _is_reserve(talent, tracker)
    ]


def _unused(talent: Talent, tracker: Tracker) -> list[str]:
    burned = {word.casefold() for word in talent.written("burned-words")}
    return [word for word in tracker.written if word.casefold() not in burned]


def _is_reserve(talent: Talent, tracker: Tracker) -> bool:
    if talent.key in WARDS:
        return tracker.kind is TrackerKind.POOL
    if tracker.id in (*STORED_FACES, WORDS_OF_POWER):
        return True
    if tracker.id == "quarry":
        return bool(tracker.written)
    if tracker.id == "flesh-wounds":
        return bool(tracker.value)
    rolled_late = tracker.id == "contingency"
    counts = tracker.kind is TrackerKind.POINTS and tracker.id not in (FREE_PUSH, *TENET_STATES)
    return talent.core and (counts or rolled_late)


def move_buttons(pc: Character, party: Sequence[Character] = ()) -> list[Button]:
    sheet = pc.typed(Sheet)
    rolled = [
        (move.option.holder, _roll_button(pc, move))
        for move in own_moves(sheet)
        if not _awaits_a_deed(sheet, move)
    ]
    others = [
        (each, button)
        for each in sheet.talents
        for button in (*_deed_buttons(pc, each, party), *_other_buttons(pc, each))
    ]
    core = [talent for talent in sheet.talents if talent.core]
    in_order = sorted(rolled + others, key=lambda move: (bool(move[1].barred), move[0] not in core))
    return [button for _holder, button in in_order]


def _awaits_a_deed(sheet: Sheet, move: OwnMove) -> bool:
    """Whether it rolls a pool that is there only once the talent has been used."""
    holder, pool = move.option.holder, move.option.pool
    if not pool or pool.value or pool.starts_full or not isinstance(holder, Talent):
        return False
    return any(pool.id in deed.fills for deed in deeds.deeds_of(sheet, holder).values())


def _roll_button(pc: Character, move: OwnMove) -> Button:
    sheet, option, campaign = pc.typed(Sheet), move.option, pc.campaign_id
    tracker, effect = option.tracker, option.effect
    note = _push_note(option.holder, option.marks) if effect.cost.push else ""
    if tracker and not (isinstance(option.holder, Talent) and _is_reserve(option.holder, tracker)):
        note = _left(tracker)
    if effect.timing is Timing.ASSIST:
        return Button(move.name, opens(campaign, "assist", pc.pk, option=option.key), note=note)
    values = {"options": option.key, "move": move.name, "kind": move.kind.value}
    mastered = sheet.talent("mastered-theorem")
    names = [name.strip().casefold() for name in mastered.written("theorem")] if mastered else []
    if option.holder is not mastered and move.name.casefold() in names:
        values["options"] += ",mastered-theorem.mastered"
    if effect.mastery_by_level or effect.rolls_at_once:
        # A fighting style holds no choice but the stat, and the tray has the other one.
        stat = max(Stat.BRAWN, Stat.AGILITY, key=lambda stat: sheet.stats_in_play[stat])
        mastery = effect.mastery_by_level[pc.level - 1] if effect.mastery_by_level else 0
        dice = sheet.stats_in_play[stat] + effect.dice + mastery
        rolls = post(campaign, "roll", pc.pk, stat=stat.value, attack=1, **values)
        return Button(move.name, rolls, note=f"{stat.label} {dice}d")
    barred = _("Empty") if option.pool and not option.pool.value else ""
    return Button(move.name, opens(campaign, "roll", pc.pk, **values), barred=barred, note=note)


def _other_buttons(pc: Character, talent: Talent) -> Iterator[Button]:
    """What a talent does without a roll of the PC's own dice."""
    campaign = pc.campaign_id
    if talent.key in SPENT_ELSEWHERE:
        yield from _core_buttons(pc, talent)
        return
    rolled = [each for each in options(pc.typed(Sheet), None, *Timing) if each.holder is talent]
    own = deeds.deeds_of(pc.typed(Sheet), talent).values()
    prices = {deed.pays for deed in own}
    if "use-herb" in (deed.does for deed in own):
        return
    in_a_roll = any(
        option.effect.cost.push or (talent.push_buys_use and option.tracker is talent.spares_a_push)
        for option in rolled
    )
    if talent.pushes and not talent.pushes_for_a_deed and not in_a_roll:
        free = bool(talent.free_pushes)
        pushes = (post if free else opens)(campaign, "push", pc.pk, talent.id)
        name = _("Push: %(name)s") % {"name": talent.name} if rolled else talent.name
        name = talent.name if talent.push_buys_use else name
        yield Button(name, pushes, note=_push_note(talent, not free))
    for tracker in talent.trackers:
        if not tracker.value or tracker is talent.spares_a_push or _is_reserve(talent, tracker):
            continue
        if tracker.id in prices or any(option.tracker is tracker for option in rolled):
            continue
        at = f"talents/{talent.id}/trackers/{tracker.id}"
        alone = not rolled and not talent.pushes and len(talent.trackers) == 1
        name = talent.name if alone else f"{talent.name}: {tracker.label}"
        tries_patience = any("pact" in option.effect.tags for option in rolled)
        if tracker.pool_type is (PoolType.TIMER if tries_patience else PoolType.RESOURCE):
            yield Button(name, post(campaign, "roll-tracker", pc.pk, at), note=_left(tracker))
            if tracker.id == "potions" and tracker.value > 1 and talent.book.expendables:
                stronger = post(campaign, "roll-tracker", pc.pk, at, drop_first=1)
                yield Button(title(talent, _("Minor potion")), stronger, note=_("Drops 1d first"))
        elif tracker.kind is TrackerKind.POINTS and tracker.starts_full:
            yield Button(name, post(campaign, "use-talent", pc.pk, at), note=_left(tracker))


def _deed_buttons(pc: Character, talent: Talent, party: Sequence[Character]) -> Iterator[Button]:
    for key, deed in deeds.deeds_of(pc.typed(Sheet), talent).items():
        now = doing(pc, talent, key, party)
        if not deed.answers and deeds.is_open(now):
            asks = deed.does or deed.words or deed.asks or deeds.marks(now)
            does = (opens if asks else post)(pc.campaign_id, "do-deed", pc.pk, talent.id, key)
            name = deed.label if talent.core else title(talent, deed.label)
            yield Button(name, does, note=_price(now))


def _price(now: Doing) -> str:
    pays = now.deed.pays
    if pays == PUSH:
        return _push_note(now.talent, deeds.marks(now))
    if pays in (STORY, SPARK):
        return f"1 {now.sheet.book.story if pays == STORY else SPARK}"
    if not pays:
        return _("+1 spark") if now.deed.gains == SPARK else ""
    return "" if now.talent.core else _left(now.tracker(pays))


def swap_buttons(pc: Character, blow: Blow, party: Sequence[Character]) -> list[Button]:
    """What a talent could make of damage that has just landed."""
    return [
        Button(said(way.label), post(pc.campaign_id, "do-deed", pc.pk, talent.id, key, way=way.key))
        for talent, key in wards.swaps_for(pc.typed(Sheet), blow)
        for way in deeds.ways(doing(pc, talent, key, party))
    ]


def _core_buttons(pc: Character, talent: Talent) -> Iterator[Button]:
    campaign, sheet = pc.campaign_id, pc.typed(Sheet)
    held = {tracker.id: tracker.value for tracker in talent.trackers}
    if held.get("in-frenzy"):
        yield Button(_("End the frenzy"), opens(campaign, "push", pc.pk, talent.id))
    elif talent.key == "frenzy" and (sheet.bloodied or sheet.vexed):
        yield Button(talent.name, post(campaign, "provoked-frenzy", pc.pk), note=_("Provoked"))
    elif talent.key == "frenzy":
        barred = "" if held.get("free-frenzies") else _("Once bloodied or vexed")
        yield Button(talent.name, post(campaign, "frenzy", pc.pk), barred=barred)
    elif talent.key == "hunters-mark" and held.get("uses"):
        yield Button(_("Name a weakness"), post(campaign, "declare-weakness", pc.pk))
    elif pool := talent.tracker("wild-shape"):
        if sheet.shape:
            yield Button(_("Change back"), post(campaign, "shift-back", pc.pk))
        yield Button(talent.name, opens(campaign, "shift", pc.pk), note=_left(pool))


def _left(tracker: Tracker) -> str:
    if tracker.kind is TrackerKind.POOL:
        return f"{tracker.value}d"
    return _("%(count)s left") % {"count": tracker.value}


def _push_note(holder: Tracked, marks: bool) -> str:
    if not marks and isinstance(holder, Talent) and holder.push_buys_use:
        return _("%(count)s left") % {"count": holder.free_pushes}
    return _("Push, marks") if marks else _("Free push")
