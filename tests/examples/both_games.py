"""Examples for the routes that both games have. Each runs once in either game."""

from campaigns.actions.people import ask_for_seat
from campaigns.games import GRIMWILD
from campaigns.models import Role
from characters.models import Award, Character
from sessions.models import Call, GameSession, Note, Roll
from tests.cast import new_user, newest
from tests.characters.samples import picture
from tests.examples.example import GM, OWNER, PLAYERS, SEATED, Examples, Send

example = Examples()


def a_note(cast, **fields):
    cast.gm.does("write-note", name="The inn", **fields)
    return newest(Note).pk


def a_planned_session(cast):
    cast.gm.does("plan-session", name="The Vault")
    return newest(GameSession).pk


def an_open_roll(cast):
    if cast.campaign.game.is_edition_of(GRIMWILD):
        return cast.ada.rolls(2, 1).pk
    cast.ada.does("check-ability", cast.ada.pc, "fight", rolls=[3])
    return newest(Roll).pk


@example(OWNER)
def undo(cast):
    return Send(cast.ada.edits("notes", "Oops"))


@example(GM, route="undo")
def void_a_roll(cast):
    an_open_roll(cast)
    return Send(newest(Roll).seq)


@example(OWNER)
def edit(cast):
    return Send("character", cast.ada.pc, "notes", value="Owes the ferryman")


@example(OWNER, route="edit")
def rename_a_character(cast):
    return Send("character", cast.ada.pc, "name", value="Wrenna")


@example(GM, route="edit")
def edit_a_secret(cast):
    return Send("note", a_note(cast, hidden=True), "text", value="It is a trap")


@example(GM)
def more(cast):
    return Send("campaign", cast.campaign.pk, "tension")


@example(GM)
def less(cast):
    cast.given(tension=2)
    return Send("campaign", cast.campaign.pk, "tension")


@example(OWNER)
def add(cast):
    return Send("character", cast.ada.pc, "bonds")


@example(OWNER)
def remove(cast):
    cast.ada.given(bonds=[{"id": "osk", "target": "Osk"}])
    return Send("character", cast.ada.pc, "bonds/osk")


@example(GM)
def scrap(cast):
    return Send("note", a_note(cast))


@example(GM, undoable=False)
def hide(cast):
    return Send("note", a_note(cast))


@example(GM, undoable=False)
def reveal(cast):
    return Send("note", a_note(cast, hidden=True))


@example(GM, route="reveal", undoable=False)
def reveal_a_roll(cast):
    cast.gm.does("free-dice", notation="d20", secret=True)
    return Send("roll", newest(Roll).pk)


@example(GM, undoable=False)
def add_seat(cast):
    return Send(name="Cleo", role="player")


@example(SEATED, undoable=False)
def rename_self(cast):
    return Send(name="Someone else")


@example(SEATED, undoable=False)
def leave(cast):
    cast.join("Kim", Role.GM)  # the last GM can't leave
    return Send()


@example(GM, undoable=False)
def change_role(cast):
    return Send(cast.ada.seat.pk, role="spectator")


@example(GM, undoable=False)
def remove_seat(cast):
    return Send(cast.ada.seat.pk)


@example(GM, undoable=False)
def hand_over(cast):
    return Send(cast.ada.seat.pk)


def an_asker(cast):
    seat, asker = cast.join("Cleo").seat.pk, new_user("Cleo").pk
    ask_for_seat(cast.gm.actor, cast.campaign.invite_token, seat, asker)
    return Send(seat, asker)


@example(GM, undoable=False)
def let_in(cast):
    return an_asker(cast)


@example(GM, undoable=False)
def turn_away(cast):
    return an_asker(cast)


@example(GM, undoable=False)
def offer_seat(cast):
    return Send(cast.ada.seat.pk)


@example(GM, undoable=False)
def withdraw_seat(cast):
    cast.gm.does("offer-seat", cast.ada.seat.pk)
    return Send(cast.ada.seat.pk)


@example(GM, undoable=False)
def reset_invite(cast):
    return Send()


@example(GM, undoable=False)
def close_invite(cast):
    return Send()


@example(GM, undoable=False)
def reset_display(cast):
    return Send()


@example(GM, undoable=False)
def close_display(cast):
    return Send()


@example(GM, undoable=False)
def archive(cast):
    return Send()


@example(GM, undoable=False)
def reopen(cast):
    cast.gm.does("archive")
    return Send()


@example(GM, undoable=False)
def delete_campaign(cast):
    return Send()


@example(GM)
def configure(cast):
    return Send(name="The Short Road", starting_level=2, momentum_on=True)


@example(PLAYERS)
def new_character(cast):
    return Send(name="Tam")


@example(PLAYERS)
def import_character(cast):
    file = cast.ada.get("export-character", cast.ada.pc).content
    return Send(file=file).confirmed(cast.ada, "import-character")


@example(OWNER)
def reach_step(cast):
    first, second, *_ = cast.ada.character.sheets.builder
    cast.ada.given(builder_step=first)
    return Send(cast.ada.pc, second)


@example(OWNER)
def finish_character(cast):
    cast.ada.given(builder_step=cast.ada.character.sheets.first_step)
    return Send(cast.ada.pc)


@example(PLAYERS)
def claim_character(cast):
    cast.gm.does("new-character", name="Spare")
    return Send(newest(Character).pk)


@example(GM)
def hand_to(cast):
    return Send(cast.ada.pc, seat=cast.ben.seat.pk)


@example(GM)
def set_status(cast):
    return Send(cast.ada.pc, status="dead")


@example(OWNER)
def delete_character(cast):
    return Send(cast.ada.pc)


@example(OWNER)
def set_portrait(cast):
    return Send(cast.ada.pc, image=picture((40, 40)))


@example(GM)
def award_xp(cast):
    return Send(characters=cast.ada.pc, amount=2, reason="The bridge")


@example(GM)
def withdraw_xp(cast):
    cast.gm.does("award-xp", characters=cast.ada.pc, amount=2)
    return Send(newest(Award).pk, reason="Wrong PC")


@example(GM)
def correct_xp(cast):
    cast.play_session()
    return Send(1, cast.ada.pc, value=3)


@example(GM)
def catch_up(cast):
    cast.gm.does("award-xp", characters=cast.ben.pc, amount=2)
    return Send(cast.ada.pc)


@example(GM)
def import_xp(cast):
    return Send(cells="Session,Wren,Osk\n1,2,1").confirmed(cast.gm, "import-xp")


@example(PLAYERS)
def free_dice(cast):
    return Send(notation="2d6")


@example(PLAYERS, route="free-dice")
def secret_dice(cast):
    return Send(notation="d20", secret=True)


@example(OWNER)
def keep(cast):
    return Send(an_open_roll(cast))


@example(OWNER)
def dismiss_call(cast):
    route = "call-roll" if cast.campaign.game.is_edition_of(GRIMWILD) else "call-check"
    cast.gm.does(route, cast.ada.pc, stat="wits", ability="fight")
    return Send(newest(Call).pk)


@example(OWNER)
def support(cast):
    return Send(cast.ada.seat.pk, to=cast.ben.seat.pk, in_reach=True)


@example(OWNER)
def spend_momentum(cast):
    an_open_roll(cast)  # whose offer of a reroll goes with the point
    return Send(cast.ada.seat.pk)


@example(GM)
def plan_session(cast):
    return Send(name="The Vault", at="2030-07-01T19:30")


@example(GM)
def change_session(cast):
    return Send(a_planned_session(cast), name="The Crypt")


@example(GM)
def cancel_session(cast):
    return Send(a_planned_session(cast))


@example(GM)
def start_session(cast):
    cast.play_session()
    return Send(present=[cast.ada.pc, cast.ben.pc])


@example(GM)
def attendance(cast):
    cast.gm.does("start-session", present=[cast.ada.pc, cast.ben.pc])
    return Send(newest(GameSession).pk, present=cast.ada.pc)


@example(OWNER)
def arrive(cast):
    cast.gm.does("start-session", present=[cast.ben.pc])
    return Send(cast.ada.pc)


@example(GM)
def end_session(cast):
    cast.gm.does("start-session")
    an_open_roll(cast)
    return Send(present=[cast.ada.pc, cast.ben.pc], standout=True)


@example(GM)
def record_session(cast):
    return Send(at="2030-01-02", present=cast.ada.pc)


@example(GM)
def credit_session(cast):
    cast.play_session(cast.ben)
    return Send(newest(GameSession).pk, cast.ada.pc)


@example(PLAYERS)
def write_note(cast):
    return Send(name="The inn", text="Loud.")
