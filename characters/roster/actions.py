"""Making characters, and who plays them."""

from django.utils.translation import gettext_noop

from campaigns.acting import GMS, UNSAID, Act, action
from campaigns.arguments import FilledName
from campaigns.models import Kind, Seat
from campaigns.pictures import Encoded, keep
from campaigns.refusals import Forbidden
from characters.games import sheets_of
from characters.models import Award, Character, Status
from characters.party import played
from characters.xp.actions import grant
from rules.refusal import Refusal
from rules.schema import Document


def enrol(act: Act, name: str, sheet: Document, xp: int | None = None) -> Character:
    """Add a character: a player's own, or a spare if a GM makes it. `xp` comes from an import."""
    Character.check_room(act.campaign.pk)
    seat = None if act.viewer.is_gm else act.seat
    character = act.add(Character(name=name, seat=seat, data=sheet.model_dump(mode="json")))
    if xp:
        grant(act, character, xp, Award.Kind.IMPORTED, "Imported with the character", grow=False)
    elif xp is None and (start := character.sheets.starting_xp(act.campaign)):
        grant(act, character, start, Award.Kind.CATCH_UP, "Starting level", grow=False)
    _enter_play(act, character)
    return character


def _enter_play(act: Act, pc: Character) -> None:
    if pc.seat_id and pc.is_active and not pc.builder_step:
        pc.sheets.enter_play(act.campaign, pc.pk)


@action()
def create_character(act: Act, name: FilledName, guided: bool = False) -> None:
    sheets = sheets_of(act.campaign.game)
    sheet = sheets.blank(act.campaign)
    if guided:
        sheet.edit(("builder_step",), sheets.first_step)
    act.log(Kind.SHEET, "{who} created {name}.", about=enrol(act, name, sheet))


@action()
def reach_step(act: Act, character: int, step: str = "") -> None:
    """Remember where the builder stands. Without a step it is finished, and stays so."""
    pc = played(act, character)
    if not pc.builder_step:
        return
    pc.sheet.edit(("builder_step",), step if step in pc.sheets.builder else "")
    _enter_play(act, pc)
    act.log(
        Kind.SHEET,
        UNSAID if step else gettext_noop("{name} is ready to play."),
        about=pc,
        quiet=bool(step),
    )


@action()
def claim(act: Act, character: int) -> None:
    spare = act.get(Character, character)
    if spare.seat_id or not spare.is_active:
        raise Refusal(
            "Someone else has taken {name}. Pick another, or make your own.", name=spare.name
        )
    spare.seat = act.seat
    _enter_play(act, spare)
    act.log(Kind.SHEET, "{who} now plays {name}.", about=spare)


@action(GMS)
def hand_to(act: Act, character: int, seat: int | None) -> None:
    pc = act.get(Character, character)
    pc.seat = act.get(Seat, seat) if seat else None
    if act.changed:
        _enter_play(act, pc)
        wording = (
            gettext_noop("{who} handed {name} to {person}.")
            if seat
            else gettext_noop("{who} took {name} back as a spare.")
        )
        act.log(Kind.SHEET, wording, about=pc, person=pc.seat or "")


@action(GMS)
def set_status(act: Act, character: int, status: Status) -> None:
    pc = act.get(Character, character)
    pc.status = status
    if act.changed:
        _enter_play(act, pc)
        wording = (
            gettext_noop("{name} is back in play.")
            if pc.is_active
            else gettext_noop("{who} marked {name} as {status}.")
        )
        act.log(Kind.SHEET, wording, about=pc, status=status)


@action()
def delete_character(act: Act, character: int) -> None:
    pc = played(act, character)
    if (
        not act.viewer.is_gm
        and pc.awards.filter(removed=False, session_number__isnull=False).exists()
    ):
        raise Forbidden("{name} has been played, so only a GM can delete them.", name=pc.name)
    pc.removed = True
    act.log(Kind.SHEET, "{who} deleted {name}.", about=pc)


@action()
def set_portrait(act: Act, character: int, image: bytes | None = None) -> None:
    pc = played(act, character)
    pc.portrait = keep(act.campaign, Encoded(image)) if image else None
    act.log(Kind.SHEET, "{who} changed the portrait of {name}.", about=pc, quiet=True)
