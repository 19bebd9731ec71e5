"""Actions that shape a Grimwild character: path, talents, stats, trackers and arcana."""

from typing import Annotated, Any

from pydantic import Field

from campaigns.acting import GMS, Act, action
from campaigns.arguments import DiceCount, FilledName
from campaigns.games import GRIMWILD
from campaigns.models import Kind, Role, Seat
from campaigns.refusals import Missing, checking_input
from characters.grimwild.casters import one_caster_at_most
from characters.grimwild.game import starting_level
from characters.grimwild.sheets import own_sheet, settings_of
from characters.models import Character, PackItem, Status
from characters.models.pack import PackText
from characters.party import whole_party
from characters.roster.actions import enrol
from rules.grimwild import creation, talents, tiers
from rules.grimwild.books import FIRST, Book
from rules.grimwild.catalogue import FREE_PUSH
from rules.grimwild.resets import roll_gifts
from rules.grimwild.sheet import Bond, Sheet
from rules.grimwild.terms import PoolType, Reset, Stat, TrackerKind
from rules.grimwild.trackers import Arcana, Line, Talent, Tracked, Tracker
from rules.refusal import Refusal
from rules.schema import Path, Sentence, find

SMALLEST_PARTY, LARGEST_PARTY = 4, 6


def _rolled_up(act: Act, others: list[Sheet]) -> Sheet:
    level, settings = starting_level(act.campaign), settings_of(act.campaign)
    may_cast = creation.room_for_a_caster(settings, others)
    return creation.surprise(act.actor.dice, level, settings, may_cast=may_cast)


@action(game=GRIMWILD)
def surprise_me(act: Act) -> None:
    dice, party = act.actor.dice, whole_party(act)
    sheet = _rolled_up(act, [pc.typed(Sheet) for pc in party])
    sheet.bonds = [
        Bond(target=pc.name, character=pc.pk, text=creation.random_bond(dice)) for pc in party
    ]
    unused = [name for name in creation.NAMES if name not in (pc.name for pc in party)]
    [name] = creation.draw(dice, unused or creation.NAMES)
    act.log(Kind.SHEET, "{who} rolled up {name}.", about=enrol(act, name, sheet))


@action(GMS, GRIMWILD)
def ready_party(act: Act) -> None:
    """Spares of different paths, bonded to each other: one for each player who needs one."""
    dice = act.actor.dice
    standing = act.all(Character.of(act.campaign).filter(status=Status.ACTIVE))
    if any(pc.seat_id is None for pc in standing):
        raise Refusal("There are spare characters to claim already.")
    players = Seat.of(act.campaign).filter(role=Role.PLAYER)
    waiting = players.exclude(pk__in=[pc.seat_id for pc in standing]).count()
    count = min(max(waiting, SMALLEST_PARTY), LARGEST_PARTY)
    sheets: dict[str, Sheet] = {}
    while len(sheets) < count:
        sheet = _rolled_up(act, [*(pc.typed(Sheet) for pc in standing), *sheets.values()])
        sheets.setdefault(sheet.path, sheet)
    names = [name for name in creation.NAMES if name not in (pc.name for pc in standing)]
    named = zip(creation.draw(dice, names or creation.NAMES, count), sheets.values(), strict=False)
    made = [enrol(act, name, sheet) for name, sheet in named]
    for pc in made:
        pc.typed(Sheet).bonds = [
            Bond(target=other.name, character=other.pk, text=creation.random_bond(dice))
            for other in made
            if other is not pc
        ]
    act.log(Kind.SHEET, "{who} made a party to claim: {party}.", party=", ".join(map(str, made)))


@action(game=GRIMWILD)
def choose_path(act: Act, character: int, path: str) -> None:
    pc, sheet = own_sheet(act, character)
    older = talents.legacy_core(sheet.book, path)
    if path != sheet.path or (older and sheet.talent(older.key)):
        with one_caster_at_most(act, pc):
            talents.choose_path(sheet, path, pc.level, settings_of(act.campaign))
        roll_gifts(sheet, act.actor.dice)
        act.log(Kind.SHEET, "{name} follows the path of the {path}.", about=pc, path=pc.calling)


@action(GMS, GRIMWILD)
def choose_legacy_path(act: Act, character: int, path: str) -> None:
    """A path with its older core talent, which takes the GM's leave."""
    pc, sheet = own_sheet(act, character)
    with one_caster_at_most(act, pc):
        talents.choose_path(sheet, path, pc.level, settings_of(act.campaign), legacy=True)
    if act.changed:
        act.log(
            Kind.SHEET,
            "{name} follows the path of the {path}, with its legacy core talent.",
            about=pc,
            path=pc.calling,
        )


@action(game=GRIMWILD)
def take_talent(act: Act, character: int, talent: str | Talent, learned: Sentence = "") -> None:
    """The GM can give a talent that the level doesn't cover, or that needs their leave."""
    pc, sheet = own_sheet(act, character)
    with one_caster_at_most(act, pc):
        taken = talents.take_talent(
            sheet, talent, pc.level, settings_of(act.campaign), granted=act.viewer.is_gm
        )
    act.log(Kind.SHEET, "{name} learned {talent}. {how}", about=pc, talent=taken.name, how=learned)


def homebrew(
    name: str,
    summary: str = "",
    pushes: bool = False,
    interrupts: bool = False,
    book: Book = FIRST,
) -> Talent:
    if not book.free_pushes:
        return Talent(name=name, summary=summary, interrupts=interrupts, takes_push=pushes)
    free = Tracker(id=FREE_PUSH, label="Free push", value=1, reset=Reset.SESSION)
    return Talent(
        name=name, summary=summary, interrupts=interrupts, trackers=[free] if pushes else []
    )


@action(game=GRIMWILD)
def drop_talent(act: Act, character: int, talent: str) -> None:
    pc, sheet = own_sheet(act, character)
    dropped = find(sheet.talents, talent)
    talents.drop_talent(sheet, dropped)
    act.log(Kind.SHEET, "{who} removed {talent} from {name}.", about=pc, talent=dropped.name)


@action(game=GRIMWILD)
def raise_stat(act: Act, character: int, stat: Stat) -> None:
    pc, sheet = own_sheet(act, character)
    talents.raise_stat(sheet, stat)
    act.log(Kind.SHEET, "{name} raised {stat} to 2.", about=pc, stat=stat.label)


@action(game=GRIMWILD)
def buy_stats(act: Act, /, character: int, **stats: int) -> None:
    pc, sheet = own_sheet(act, character)
    creation.buy_stats(sheet, {Stat(stat): dice for stat, dice in stats.items()})
    if sheet.builder_step:
        sheet.builder_step = "arcs"
    if act.changed:
        act.log(Kind.SHEET, "{who} set the stats of {name}.", about=pc, quiet=True)


@action(game=GRIMWILD)
def pick_stats(act: Act, /, character: int, **stats: int) -> None:
    """Keep the builder's picks as they are made, before they add up."""
    pc, sheet = own_sheet(act, character)
    creation.pick_stats(sheet, {Stat(stat): dice for stat, dice in stats.items()})
    if act.changed:
        act.log(Kind.SHEET, "{who} set the stats of {name}.", about=pc, quiet=True)


def new_tracker(label: str, kind: str, size: int, reset: str) -> Tracker:
    """`kind` is a tracker's kind, or the type of a pool."""
    if kind in tuple(PoolType):
        return Tracker.pool(label, size, PoolType(kind), reset=reset)
    counts = kind == TrackerKind.POINTS
    lines = [Line() for _ in range(size if kind == TrackerKind.TEXT else 0)]
    fields = {"label": label, "kind": kind, "size": size, "reset": reset, "lines": lines}
    return Tracker.model_validate(fields | {"value": size * counts, "starts_full": counts})


@action(game=GRIMWILD)
def add_tracker(
    act: Act,
    /,
    character: int,
    holder: Path,
    label: FilledName,
    kind: str,
    size: Annotated[DiceCount, Field(ge=1)],
    reset: Reset,
) -> None:
    pc, sheet = own_sheet(act, character)
    carrier = sheet.at(holder)
    if not isinstance(carrier, Tracked):
        raise Missing
    with checking_input():
        added = new_tracker(label, kind, size, reset)
    carrier.trackers += [added]
    act.log(
        Kind.SHEET,
        "{who} gave {holder} of {name} a tracker.",
        about=pc,
        holder=carrier.name,
        quiet=True,
    )


@action(game=GRIMWILD)
def use_up(act: Act, character: int, item: str) -> None:
    """Drink a potion or read a scroll, where no roll is needed."""
    pc, sheet = own_sheet(act, character)
    sheet.arcana.remove(used := find(sheet.arcana, item))
    act.log(
        Kind.SHEET,
        "{name} used up {item}, a {tier} {type}.",
        about=pc,
        item=used.name,
        tier=used.tier,
        type=used.kind,
    )


@action(game=GRIMWILD)
def gain_arcana(
    act: Act,
    /,
    character: int,
    from_pack: int | None = None,
    dice: DiceCount = 0,
    powered: bool = False,
    **item: Any,
) -> None:
    pc, sheet = own_sheet(act, character)
    printed = act.get(PackItem, from_pack).typed(PackText).arcana if from_pack else None
    with checking_input():
        arcana = Arcana.model_validate(printed.model_dump(exclude={"id"}) if printed else item)
    if not arcana.name.strip():
        raise Refusal("Give the item a name.")
    tiers.check_tier(arcana, arcana.tier, sheet.book)
    if not printed:
        tiers.empower(arcana, sheet.book, dice=dice, powered=powered)
    elif sheet.book.expendables:
        tiers.lower_expendable(arcana)  # packs are written for 1.4
    sheet.arcana += [arcana]
    act.log(Kind.SHEET, "{name} gained {item}.", about=pc, item=arcana.name)
