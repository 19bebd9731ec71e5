"""Deeds: what a talent does without an action roll, from its price to its effect."""

from rules.grimwild import pushing, uses, wards
from rules.grimwild.deed_rules import PUSH, SPARK, STORY, Deed
from rules.grimwild.deed_ways import WAYS, Doing, Way, ticks, write
from rules.grimwild.sheet import MAX_SPARK, Blow, Setup, Sheet
from rules.grimwild.terms import Stat
from rules.grimwild.trackers import Talent, Tracker
from rules.limits import MAX_DICE
from rules.refusal import Refusal
from rules.schema import remark


def deeds_of(sheet: Sheet, talent: Talent) -> dict[str, Deed]:
    return sheet.book.deeds.get(talent.key, {})


def find_deed(sheet: Sheet, talent: Talent, key: str) -> Deed:
    if deed := deeds_of(sheet, talent).get(key):
        return deed
    raise Refusal("{name} has no such move in {book}.", name=talent.name, book=sheet.book.name)


def ways(doing: Doing) -> list[Way]:
    """One that holds no choice has a single way, with no key."""
    deed = doing.deed
    if deed.does:
        return list(WAYS[deed.does](doing))
    return [Way(word, remark("{word}", word=word)) for word in deed.words or ("",)]


def marks(doing: Doing) -> bool:
    return doing.deed.pays == PUSH and not doing.talent.free_pushes


def check(doing: Doing) -> None:
    """Refuse a deed that its trackers don't allow, or that would do nothing."""
    deed = doing.deed
    if deed.needs and not ((needed := doing.tracker(deed.needs)).value or needed.written):
        raise Refusal("There is nothing under “{label}” yet.", label=needed.label)
    if deed.pays not in ("", PUSH, STORY, SPARK):
        price = doing.tracker(deed.pays)
        uses.check_held(price.value, 1, price.label)
    if deed.fills and not deed.asks and _emptiest(doing).value >= _full_size(doing):
        raise Refusal("{label} is full already.", label=_emptiest(doing).label)
    if not ways(doing):
        raise Refusal("{name} has nothing to work on just now.", name=doing.talent.name)


def is_open(doing: Doing) -> bool:
    try:
        check(doing)
    except Refusal:
        return False
    return True


def do(doing: Doing, way: str = "", text: str = "", stat: Stat | None = None) -> Way:
    deed, text = doing.deed, text.strip()
    blow = answered(doing) if deed.answers else None
    check(doing)
    chosen = next((each for each in ways(doing) if each.key == way), None)
    if chosen is None or not {tick.key for tick in ticks(doing)}.issuperset(doing.ticked):
        raise Refusal("That choice isn’t open any more. Open the move again.")
    if deed.writes:
        _check_new(doing, text or way)
    if deed.pays and deed.gains and _is_full(doing, deed.gains):
        raise Refusal("There is no room for more {what}.", what=deed.gains)
    _pay(doing, stat)
    if blow:
        wards.turn_aside(doing.sheet, blow)
    chosen.do()
    _keep_track(doing, text or way)
    if deed.sets_up:
        doing.sheet.setups += [Setup(text=doing.talent.name)]
    if deed.calls:
        doing.calls.append((None, deed.calls))
    return chosen


def answered(doing: Doing) -> Blow:
    """The damage that it would turn aside."""
    sheet = doing.sheet
    for blow in wards.waiting(sheet):
        if any(talent is doing.talent for talent, _ in wards.swaps_for(sheet, blow)):
            return blow
    raise Refusal("No damage is waiting that {name} could answer.", name=doing.talent.name)


def _check_new(doing: Doing, text: str) -> None:
    tracker = doing.tracker(doing.deed.writes)
    if not text:
        raise Refusal("Fill in “{label}”.", label=doing.deed.asks)
    repeats = doing.deed.replaces or doing.deed.fills
    if not repeats and text.casefold() in map(str.casefold, tracker.written):
        raise Refusal("{text} is under “{label}” already.", text=text, label=tracker.label)


def _pay(doing: Doing, stat: Stat | None) -> None:
    pays = doing.deed.pays
    if pays == STORY:
        uses.spend_story(doing.sheet)
    elif pays == SPARK:
        uses.spend_spark(doing.sheet)
    elif pays == PUSH:
        if cost := pushing.push(doing.sheet, doing.talent, stat):
            doing.remarks.append(remark("They pushed: {damage}.", damage=cost))
    elif pays:
        doing.tracker(pays).value -= 1


def _keep_track(doing: Doing, text: str) -> None:
    deed, talent = doing.deed, doing.talent
    at = 0
    if deed.fills:
        pool = _emptiest(doing)
        pool.value, at = _full_size(doing), deed.fills.index(pool.id)
    if deed.writes:
        tracker = doing.tracker(deed.writes)
        if deed.replaces:
            talent.restore(tracker, doing.level)
        # Each of several pools has its own line.
        if deed.fills and at < len(tracker.lines):
            tracker.lines[at].text = text
        else:
            write(tracker, text)
    if deed.empties:
        emptied = doing.tracker(deed.empties)
        talent.restore(emptied, doing.level)
        emptied.value = 0
    if deed.gains == SPARK:
        gained = uses.gain_spark(doing.sheet)
        doing.remarks.append(remark("+1 spark.") if gained else remark("At 2 spark already."))
    elif deed.gains:
        doing.tracker(deed.gains).value += 1


def _is_full(doing: Doing, key: str) -> bool:
    if key == SPARK:
        return doing.sheet.spark >= MAX_SPARK
    counter = doing.tracker(key)
    holder = next(each for _, each, tracker in doing.sheet.all_trackers() if tracker is counter)
    return counter.value >= holder.size(counter, doing.level)


def _emptiest(doing: Doing) -> Tracker:
    return min(map(doing.tracker, doing.deed.fills), key=lambda pool: pool.value)


def _full_size(doing: Doing) -> int:
    return min(MAX_DICE, doing.talent.size(_emptiest(doing), doing.level) + doing.deed.extra_dice)
