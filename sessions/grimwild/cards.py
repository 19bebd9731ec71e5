"""What Grimwild's cards offer, and to whom."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.acting import Act
from campaigns.log.sentences import said
from campaigns.table import Table, once
from campaigns.viewers import Viewer
from campaigns.web.markup import opens, post
from characters.models import Character
from characters.party import lookup, own_characters, party
from rules.grimwild import aftermath, rolls, throwing
from rules.grimwild.outcomes import Outcome
from rules.grimwild.quarrels import Quarrel, Step, Voice
from rules.grimwild.sheet import Sheet
from sessions.grimwild import rolling
from sessions.grimwild.gm_cards import move_buttons, pool_buttons, pool_of, prompt_buttons
from sessions.grimwild.prompts import half_moves_left
from sessions.grimwild.quarrels import leave_untold
from sessions.grimwild.rollers import looking
from sessions.models import Roll, Stage
from sessions.rolls.offers import Button, Card, offer_button
from sessions.rolls.records import Draws, Montage, MoveCard, PoolCard


def _roll_buttons(table: Table, viewer: Viewer, row: Roll) -> Iterator[Button]:
    campaign, record = table.campaign.pk, row.typed(rolls.Roll)
    yield from prompt_buttons(table, viewer, row)
    roller = lookup(table, row.character_id)
    if row.is_waiting and row.is_played_by(viewer) and (roller is None or roller.is_active):
        yield from _own_offers(table, row)
        if roller and viewer.is_gm and aftermath.may_be_fatal(record):
            yield Button(_("Dead or retired…"), opens(campaign, "set-status", roller.pk), "gm")
    if row.stage == Stage.OPEN:
        for pc in party(table) if viewer.is_gm else own_characters(table, viewer):
            for option in throwing.late_options(
                pc.typed(Sheet), record, own=pc.pk == row.character_id
            ):
                asks = (
                    option.effect.changes in ("raise", "overwrite") or option.marks or row.real_dice
                )
                yield Button(
                    f"{pc.name}: {option.label}" if viewer.is_gm else option.label,
                    (opens if asks else post)(campaign, "use-late", row.pk, pc.pk, key=option.key),
                    note=option.effect.when,
                    about=(option.holder.name, option.holder.text),
                )
        if row.is_played_by(viewer):
            goes_on = row.pool_id and _owes_its_pool(record)
            label = _("Keep it, and roll the pool") if goes_on else _("Keep the roll")
            yield Button(label, post(campaign, "keep", row.pk), note=_awaiting_keep(table, row))


@once
def _awaiting_keep(table: Table, row: Roll) -> str:
    due = aftermath.awaiting_lock(looking(table, row.character_id), row.typed(rolls.Roll))
    return " ".join(map(said, due))


def _owes_its_pool(record: rolls.Roll) -> bool:
    """As when the pool's roll has been undone."""
    unrolled = record.outcome.succeeds and "pool" not in record.taken
    return unrolled and not aftermath.bonuses_left(record)


def _owed(row: Roll) -> str:
    record = row.typed(rolls.Roll)
    if aftermath.bonuses_left(record):
        return _("Pick its bonus")
    if aftermath.consequences(record):
        return _("Take what it costs")
    if row.pool_id and _owes_its_pool(record):
        return _("Roll its pool")
    return _("Roll its surge") if aftermath.owes_surge(record) and row.character_id else ""


def _result(row: Roll) -> str:
    record = row.typed(rolls.Roll)
    return ". ".join(filter(None, [record.outcome, record.request.note]))


def _prompts_gm(row: Roll) -> bool:
    return bool(half_moves_left(row))


def _can_reroll(table: Table, row: Roll) -> bool:
    roller = looking(table, row.character_id)
    return bool(roller.purse and throwing.unused_aspects(roller, row.typed(rolls.Roll)))


@once
def _own_offers(table: Table, row: Roll) -> list[Button]:
    return list(_own_buttons(table, row))


def _own_buttons(table: Table, row: Roll) -> Iterator[Button]:
    campaign, record = table.campaign.pk, row.typed(rolls.Roll)
    roller = looking(table, row.character_id)
    pool = pool_of(table, row)
    target_is_gone = row.pool_id and not (pool and pool.can_be_aimed_at)
    for offer in aftermath.offers(roller, record):
        if offer.key != "extra" or not target_is_gone:
            yield offer_button(offer, post(campaign, "take-offer", row.pk, offer.key))
    if roller.purse and throwing.unused_aspects(roller, record):
        barred = "" if roller.purse.points else _("No Momentum: ask for Support")
        if not barred or record.outcome is not Outcome.CRITICAL:
            yield Button(_("Reroll…"), opens(campaign, "reroll", row.pk), barred=barred)
    if record.locked and _owes_its_pool(record) and pool and pool.can_be_aimed_at:
        yield Button(_("Roll the pool"), post(campaign, "keep", row.pk), "primary")
    if aftermath.owes_surge(record) and row.character_id:
        yield Button(_("Roll the surge"), post(campaign, "roll-surge", row.pk), "primary")


def _quarrel_buttons(table: Table, viewer: Viewer, row: Roll) -> Iterator[Button]:
    campaign, quarrel = table.campaign.pk, row.typed(Quarrel)
    mine = party(table) if viewer.is_gm else own_characters(table, viewer)
    for pc in mine:
        voice = quarrel.voice(pc.pk)
        whose = f"{pc.name}: " if viewer.is_gm or len(mine) > 1 else ""
        if voice is None and quarrel.undecided:
            yield Button(whose + _("Join in…"), opens(campaign, "join-quarrel", row.pk, pc.pk))
        elif voice and voice in quarrel.awaited:
            yield from (
                each._replace(label=whose + each.label)
                for each in _turn_buttons(campaign, row, pc, voice)
            )
    in_it = any(quarrel.voice(pc.pk) in quarrel.rivals for pc in mine)
    if viewer.is_gm or (in_it and not any(voice.throws for voice in quarrel.voices)):
        yield Button(
            _("Call it off") if viewer.is_gm else _("Decline"), post(campaign, "call-off", row.pk)
        )


def _turn_buttons(campaign: int, row: Roll, pc: Character, voice: Voice) -> Iterator[Button]:
    at = (row.pk, pc.pk)
    match row.typed(Quarrel).step:
        case Step.CONSENT:
            yield Button(_("Agree"), post(campaign, "answer-quarrel", *at, "agree"), "primary")
        case Step.ROLLING:
            yield Button(
                _("Roll 1d") if voice.assists else _("Roll 2d"),
                post(campaign, "roll-quarrel", *at),
                "primary",
            )
            yield Button(_("Spark or real dice…"), opens(campaign, "roll-quarrel", *at))
        case Step.TIED:
            settles = post(campaign, "answer-quarrel", *at, "compromise")
            yield Button(_("Compromise"), settles, note=_("Ends it for both, so agree first"))
            yield Button(_("Keep quarreling"), post(campaign, "answer-quarrel", *at, "again"))
        case _:
            yield Button(_("I’ve told it"), post(campaign, "narrate", *at), "primary")
            yield Button(_("Write it down…"), opens(campaign, "narrate", *at))


def _unaimed(row: Roll) -> rolls.Roll:
    record = row.typed(rolls.Roll)
    remarks = [each for each in record.remarks if each.wording != rolling.AIMED]
    return record.model_copy(update={"remarks": remarks})


def _nothing(act: Act, row: Roll) -> None:
    """Its offers go by its stage alone."""


CARDS = {
    "roll": Card(
        rolls.Roll,
        "sessions/cards/roll.html",
        _roll_buttons,
        lock=rolling.lock,
        keep=rolling.keep,
        lapse=rolling.lapse,
        owed=_owed,
        result=_result,
        prompts_gm=_prompts_gm,
        can_reroll=_can_reroll,
        unaimed=_unaimed,
    ),
    "pool": Card(
        PoolCard,
        "sessions/cards/pool.html",
        pool_buttons,
        lapse=_nothing,
        prompts_gm=_prompts_gm,
        is_aside=True,
    ),
    "montage": Card(
        Montage,
        "sessions/cards/montage.html",
        prompt_buttons,
        lapse=_nothing,
        prompts_gm=_prompts_gm,
    ),
    "move": Card(
        MoveCard,
        "sessions/cards/move.html",
        move_buttons,
        result=lambda row: row.typed(MoveCard).move,
        prompts_gm=_prompts_gm,
    ),
    "quarrel": Card(
        Quarrel,
        "sessions/cards/quarrel.html",
        _quarrel_buttons,
        is_shared=True,
        end_of_session=leave_untold,
    ),
    "crucible": Card(Draws, "sessions/cards/crucible.html"),
}
