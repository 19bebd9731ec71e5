"""The XP that a session pays. Each function returns what it paid, as facts for the log."""

from collections import Counter
from collections.abc import Mapping, Sequence

from campaigns.acting import Act
from campaigns.log.sentences import clause, clauses
from characters.models import Award, Character, Nomination
from characters.party import whole_party
from characters.xp.actions import counts_xp, grant, names
from characters.xp.nominating import pay_nomination
from sessions.games import session_rules
from sessions.models import GameSession


def _bonus(pcs: object, reason: str) -> dict[str, object]:
    """Another sentence may follow, so the reason ends as one."""
    ended = reason if reason.endswith((".", "!", "?", "…")) else f"{reason}."
    return clause("Bonus XP for {pcs}: {reason}", pcs=pcs, reason=ended)


def pay_for_playing(
    act: Act, session: GameSession, came: list[Character], bonus: Sequence[int], reason: str
) -> dict[str, object]:
    came = came if counts_xp(act.campaign) else []
    standouts = [pc for pc in whole_party(act) if pc.pk in bonus]
    for pc in came:
        grant(
            act, pc, 1, Award.Kind.ATTENDANCE, "Played the session", session.number, on=session.day
        )
    reason = reason or "A standout session"
    for pc in standouts:
        grant(act, pc, 1, Award.Kind.BONUS, reason, session.number, on=session.day)
    return clauses(
        came and clause("1 XP for {came}.", came=names(came)),
        standouts and _bonus(names(standouts), reason),
    )


def pay_extras(act: Act, session: GameSession, came: list[Character]) -> list[object]:
    told: list[object] = []
    for pc in came if counts_xp(act.campaign) else ():
        if reason := session_rules(act.campaign.game).extra_xp(pc):
            grant(act, pc, 1, Award.Kind.BONUS, reason, session.number, on=session.day)
            told.append(_bonus(pc.name, reason))
    return told


def pay_nominations(act: Act, session: GameSession, chosen: Sequence[int]) -> list[object]:
    """One that was answered while the tray stood open is passed over."""
    told: list[object] = []
    for each in act.all(Nomination.waiting(act.campaign).filter(pk__in=chosen)):
        pc = pay_nomination(act, each, each.session_number or session.number)
        told.append(_bonus(pc.name, each.reason))
    return told


def pay_for_questions(
    act: Act, session: GameSession, answers: Mapping[str, Sequence[int]]
) -> dict[str, object]:
    earned: Counter[Character] = Counter()
    party = whole_party(act)
    for question in session_rules(act.campaign.game).questions(act.campaign):
        for pc in party:
            if question.xp and pc.pk in answers.get(question.id, ()):
                grant(
                    act,
                    pc,
                    question.xp,
                    Award.Kind.QUESTION,
                    question.text,
                    session.number,
                    on=session.day,
                )
                earned[pc] += question.xp
    totals = ", ".join(f"{pc.name} +{xp}" for pc, xp in earned.items())
    return clauses(totals and clause("For the Questions: {totals}.", totals=totals))
