"""Finding characters: for a page, and for an action."""

from collections.abc import Iterable
from itertools import chain, count

from django.db.models import OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from campaigns.acting import Act
from campaigns.models import Campaign, Role
from campaigns.news import News
from campaigns.prepared import prepared
from campaigns.refusals import Forbidden, Missing
from campaigns.table import Table, forget_relations, kept, once
from campaigns.viewers import Viewer
from characters.models import Award, Character, Status
from rules.refusal import Refusal

_XP = (
    Award.objects.filter(character=OuterRef("pk"), removed=False)
    .values("character")
    .annotate(total=Sum("amount"))
    .values("total")
)
_WITH_XP = Character.objects.filter(removed=False).annotate(**{"xp": Coalesce(Subquery(_XP), 0)})


def with_xp(campaign: Campaign | int) -> QuerySet[Character]:
    return _WITH_XP.filter(campaign=campaign).order_by("pk")


_characters = prepared(lambda campaign: with_xp(campaign).filter(status=Status.ACTIVE))


def _follow_characters(table: Table, news: News, pcs: list[Character]) -> bool:
    if news.among({Award: (), Character: ("", "removed", "status")}):
        return False
    changed = {pc.pk: pc for pc in news.rows(Character)}
    for at, pc in enumerate(pcs):
        pcs[at] = changed.get(pc.pk, pc)
        pcs[at].xp = pc.xp
    forget_relations(pcs)
    return True


@kept(_follow_characters)
def characters(table: Table) -> list[Character]:
    """Those who are neither dead nor retired. The others pile up, so they are read by need."""
    return table.adopt(_characters(table.campaign.pk))


@once
def everyone(table: Table) -> list[Character]:
    """All who were ever made, which is too many for a page."""
    return table.adopt(list(with_xp(table.campaign)))


@once
def _known(table: Table) -> dict[int, Character | None]:
    return {each.pk: each for each in characters(table)}


def among(table: Table, pks: Iterable[int | None]) -> list[Character]:
    """Those of these that exist, oldest first, whether in play or not."""
    known, wanted = _known(table), set(filter(None, pks))
    if lacking := wanted - known.keys():
        found = table.adopt(list(with_xp(table.campaign).filter(pk__in=lacking)))
        known |= dict.fromkeys(lacking) | {each.pk: each for each in found}
    return [each for pk in sorted(wanted) if (each := known[pk])]


@once
def party(table: Table) -> list[Character]:
    """The PCs in play: alive, and run by someone who is still at the table."""
    seated = {
        pk for pk, seat in table.seats.items() if not seat.removed and seat.role != Role.SPECTATOR
    }
    return [each for each in characters(table) if each.is_active and each.seat_id in seated]


def party_choices(table: Table) -> list[tuple[int, str]]:
    return [(pc.pk, pc.name) for pc in party(table)]


def spares(table: Table) -> list[Character]:
    return [each for each in characters(table) if each.is_active and each.seat_id is None]


def own_characters(table: Table, viewer: Viewer) -> list[Character]:
    return [each for each in party(table) if each.seat_id == viewer.seat_id]


def lookup(table: Table, pk: int | None) -> Character | None:
    return _known(table).get(pk or 0) or next(iter(among(table, [pk])), None)


def shown(table: Table, pk: int) -> Character:
    if character := lookup(table, pk):
        return character
    raise Missing


def check_played(character: Character, viewer: Viewer) -> Character:
    if character.is_played_by(viewer):
        return character
    if viewer.plays and character.seat_id == viewer.seat_id:
        raise Refusal("{name} is Overcome. Only the GM can bring them back.", name=character.name)
    raise Forbidden("Only {name}’s player or a GM can do that.", name=character.name)


def played(act: Act, pk: int | None) -> Character:
    """A character that the actor may act for."""
    return check_played(act.get(Character, pk), act.viewer)


def played_and_active(act: Act, pk: int | None) -> Character:
    character = played(act, pk)
    if not character.is_active:
        raise Refusal(
            "{name} is {status}, and out of play.", name=character.name, status=character.status
        )
    return character


def whole_party(act: Act) -> list[Character]:
    seated = with_xp(act.campaign).filter(status=Status.ACTIVE, seat__removed=False)
    return act.all(seated.exclude(seat__role=Role.SPECTATOR))


def told_apart(table: Table) -> dict[Character, str]:
    """Everyone's name for a spreadsheet, in which no two columns may share one."""
    names: dict[Character, str] = {}
    taken: set[str] = set()
    for pc in everyone(table):
        tries = chain([pc.name], (f"{pc.name} ({number})" for number in count(2)))
        names[pc] = next(name for name in tries if name.casefold() not in taken)
        taken.add(names[pc].casefold())
    return names
