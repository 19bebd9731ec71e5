"""Answering damage with a ward."""

from collections.abc import Sequence

from campaigns.acting import Act, action
from campaigns.games import GRIMWILD
from campaigns.models import Change, Kind
from characters.grimwild.sheets import own_sheet
from characters.models import Character
from rules.grimwild import damage, uses, wards
from rules.grimwild.pools import PoolRoll
from rules.grimwild.sheet import Blow, Sheet
from rules.grimwild.terms import Harm
from rules.refusal import Refusal
from rules.schema import Remark, find, remark
from sessions.rolls.actions import announce, place
from sessions.rolls.records import PoolCard


@action(game=GRIMWILD)
def ward_off(act: Act, character: int, talent: str, harm: Harm, faces: Sequence[int] = ()) -> None:
    """With no such harm waiting, it lands only if the ward fails."""
    pc, sheet = own_sheet(act, character)
    if blow := next((each for each in wards.waiting(sheet) if each.harm is harm), None):
        _answer(act, pc, blow, talent, faces)
        return
    ward = damage.ward_off(sheet, talent, harm, pc.level, act.throw(faces))
    said = (
        remark("No die is left: {damage}.", damage=ward.damage)
        if ward.damage
        else remark("It holds: no damage.")
    )
    row = place(act, "pool", _card(sheet, talent, ward.roll, said), pc, real_dice=bool(faces))
    announce(
        act,
        row,
        "{name} rolled {pool} against {harm}",
        pool=find(sheet.talents, talent).name,
        harm=harm,
    )


@action(game=GRIMWILD)
def ward(act: Act, character: int, blow: str, talent: str, faces: Sequence[int] = ()) -> None:
    pc, sheet = own_sheet(act, character)
    _answer(act, pc, _waiting(sheet, blow), talent, faces)


@action(game=GRIMWILD)
def take_blow(act: Act, character: int, blow: str) -> None:
    pc, sheet = own_sheet(act, character)
    wards.take(sheet, _waiting(sheet, blow))
    cause = last_to_change(pc, f"blows/{blow}")
    act.log(Kind.SHEET, "{name} took the damage.", about=pc, cause=cause, quiet=True)


def _card(sheet: Sheet, talent: str, roll: PoolRoll, said: Remark) -> PoolCard:
    more = uses.what_came_of(sheet, ("talents", talent, "trackers", talent), roll)
    return PoolCard(roll=roll, remarks=[said, *more])


def _waiting(sheet: Sheet, blow: str) -> Blow:
    if found := next((each for each in sheet.blows if each.id == blow), None):
        return found
    raise Refusal("That damage has been answered already, or has cleared.")


def _answer(act: Act, pc: Character, blow: Blow, talent: str, faces: Sequence[int]) -> None:
    sheet, harm = pc.typed(Sheet), blow.harm or (blow.hit if blow.hit == "vex" else "a mark")
    roll = wards.ward(sheet, blow, talent, pc.level, act.throw(faces))
    said = (
        remark("It holds: the damage is taken back.")
        if uses.pool_works(sheet, roll)
        else remark("No die is left, so the damage stands.")
    )
    announce(
        act,
        place(act, "pool", _card(sheet, talent, roll, said), pc, real_dice=bool(faces)),
        "{name} rolled {pool} against {harm}",
        cause=last_to_change(pc, f"blows/{blow.id}"),
        pool=find(sheet.talents, talent).name,
        harm=harm,
    )


def last_to_change(pc: Character, path: str) -> int | None:
    """The standing entry that dealt this, so that what answers it joins that beat."""
    changes = Change.objects.filter(model=pc.label(), row=pc.pk, path=path, entry__undone_by=None)
    dealt = changes.filter(op__in=(Change.Op.ADD, Change.Op.SET)).exclude(entry__kind=Kind.UNDO)
    return dealt.values_list("entry__seq", flat=True).last()
