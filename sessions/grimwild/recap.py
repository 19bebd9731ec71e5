"""The recap that opens every session but the first. Its spark and suspense are paid once."""

from django.utils.text import Truncator
from django.utils.translation import gettext_noop

from campaigns.acting import GMS, Act, action
from campaigns.games import GRIMWILD
from campaigns.log.sentences import clause
from campaigns.models import Kind
from campaigns.web.markdown import as_one_line
from characters.grimwild.sheets import settings_of
from characters.grimwild.story import pay_spark
from characters.models import Character
from characters.party import played
from rules.refusal import Refusal
from rules.schema import Note
from sessions.cycle.actions import attendances, current, take_attendance
from sessions.models import Attendance


def open_session(act: Act) -> object:
    if act.campaign.session_number == 1 or not settings_of(act.campaign).book.opening_suspense:
        return ""
    act.campaign.suspense += 1
    return clause("The GM takes 1 suspense.")


@action(game=GRIMWILD)
def share_moment(act: Act, character: int, moment: Note = "") -> None:
    """Someone who arrives late can still share theirs, after the GM has summed up."""
    pc, session = played(act, character), current(act)
    attendance = attendances(act, session).get(pc.pk) or act.add(
        Attendance(session=session, character=pc)
    )
    if session.number == 1:
        raise Refusal("The first session has no recap.")
    if attendance.shared:
        raise Refusal("{name} has taken this recap’s spark already.", name=pc.name)
    _share(attendance, pc, moment)
    wording = (
        gettext_noop("{name}’s best moment: {moment} {spark}")
        if attendance.moment
        else gettext_noop("{name} shared a best moment. {spark}")
    )
    act.log(
        Kind.SESSION,
        wording,
        about=pc,
        cause=session.start_seq,
        moment=attendance.moment,
        spark=pay_spark([pc]),
    )


@action(GMS, GRIMWILD)
def finish_recap(act: Act, previously: Note = "", by_a_player: bool = False) -> None:
    session = current(act)
    if not session.recap_open:
        raise Refusal("This session’s recap is over.")
    session.previously = previously
    unpaid = by_a_player or settings_of(act.campaign).book.opening_suspense
    spark = close_recap(act, suspense=not unpaid)
    wording = (
        gettext_noop("The recap is done. {spark} {previously}")
        if unpaid
        else gettext_noop("The recap is done, and the GM takes 1 suspense. {spark} {previously}")
    )
    text = Truncator(as_one_line(previously)).chars(600)
    summed_up = text and clause("Previously on… {text}", text=text)
    act.log(Kind.SESSION, wording, cause=session.start_seq, spark=spark, previously=summed_up)


def close_recap(act: Act, *, suspense: bool = True) -> dict[str, object]:
    session = current(act)
    came = take_attendance(act, session, None)
    known = attendances(act, session)
    owed = [pc for pc in came if not known[pc.pk].shared]
    for pc in owed:
        _share(known[pc.pk], pc, "")
    session.recap_open = False
    act.campaign.suspense += suspense and not settings_of(act.campaign).book.opening_suspense
    return pay_spark(owed)


def _share(attendance: Attendance, pc: Character, moment: str) -> None:
    attendance.shared = attendance.present = True
    attendance.moment, pc.best_moment = moment or pc.best_moment, ""
