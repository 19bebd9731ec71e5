"""Drawing rolls as cards, with the buttons that each viewer gets."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from django.db.models import Q, QuerySet
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.live.drawings import drawn
from campaigns.live.screens import CardBody
from campaigns.models import Entry, Seat
from campaigns.news import News, Touched
from campaigns.prepared import prepared
from campaigns.table import KEPT_ENTRIES, Table, forget_relations, kept, once, until
from campaigns.viewers import Viewer
from campaigns.web import markup
from characters.models import Character
from characters.party import lookup
from rules.momentum import is_full
from sessions.games import card_of
from sessions.models import Pool, Roll, Stage, Threat
from sessions.rolls.offers import Button

_unfinished = prepared(Roll.unfinished_at)
_numbered = prepared(lambda campaign, *seqs: Roll.objects.filter(campaign=campaign, seq__in=seqs))


def _follow_loaded(table: Table, news: News, loaded: dict[int, Roll]) -> bool:
    loaded |= {roll.seq: roll for roll in news.rows(Roll)}
    oldest = table.campaign.seq - KEPT_ENTRIES
    for seq in [seq for seq, roll in loaded.items() if seq <= oldest and not roll.is_waiting]:
        del loaded[seq]
    forget_relations(loaded.values())
    return True


@kept(_follow_loaded)
def _loaded(table: Table) -> dict[int, Roll]:
    return {}


def _follow_unfinished(table: Table, news: News, rolls: list[Roll]) -> bool:
    rolls[:] = [roll for roll in _loaded(table).values() if roll.is_waiting]
    return True


@kept(_follow_unfinished)
def unfinished_rolls(table: Table) -> list[Roll]:
    return _keep(table, _unfinished(table.campaign.pk))


def _keep(table: Table, found: list[Roll]) -> list[Roll]:
    loaded = _loaded(table)  # even for none, or the first roll would have nowhere to arrive
    return [loaded.setdefault(roll.seq, roll) for roll in table.adopt(found)]


def last_roll(table: Table, pc: Character, rolls: Q, is_one: Callable[[Roll], bool]) -> Roll | None:
    """The PC's newest open roll of some sort, which `rolls` and `is_one` both describe."""
    cards = [each for each in table.recent if each.has_card and each.character_id == pc.pk]
    RollCards().load(table, cards)
    for roll in (_loaded(table)[entry.seq] for entry in reversed(cards)):
        if roll.character_id == pc.pk and not (roll.removed or roll.hidden) and is_one(roll):
            return roll
    return next(iter(table.adopt(_last(table.campaign.pk, pc.pk, rolls))), None)


@prepared
def _last(campaign: int, character: int, rolls: Q) -> QuerySet[Roll]:
    return Roll.of(campaign).filter(rolls, character=character, hidden=False).order_by("-seq")[:1]


@once
def _affected(table: Table, seat_id: int | None, touched: Touched) -> set[int]:
    """A card follows its roller's sheet, anyone's talents, the GM's side, and a helper's points."""
    rows = {(model, row) for model, row, _ in touched if model in ("seat", "character")}
    everyones = any(
        model in ("campaign", "pool", "threat") or step == "talents" for model, _, step in touched
    )
    if not (rows or everyones):
        return set()

    def follows(roll: Roll) -> bool:
        pc = lookup(table, roll.character_id)
        own = {("seat", pc.seat_id), ("character", pc.pk)} if pc else set()
        own |= {("character", roll.target_character_id), ("seat", roll.seat_id)}
        may_help = ("seat", seat_id) in rows and _in_need(table, roll)
        return everyones or bool(rows & own or may_help)

    return {roll.seq for roll in unfinished_rolls(table) if follows(roll)}


def _card_stays(table: Table, news: News, drawn: object, viewer: Viewer, roll: Roll) -> bool:
    """What a live screen isn't sent again needn't be worked out again."""
    is_the_same = _loaded(table).get(roll.seq) is roll and roll.is_waiting
    return is_the_same and roll.seq not in _affected(table, viewer.seat_id, news.touched)


class RollCards:
    """What the feed asks of this app."""

    def load(self, table: Table, entries: list[Entry]) -> None:
        if seqs := [
            entry.seq for entry in entries if entry.has_card and entry.seq not in _loaded(table)
        ]:
            _keep(table, _numbered(table.campaign.pk, *seqs))

    def affected(self, table: Table, viewer: Viewer, touched: Touched) -> set[int]:
        return _affected(table, viewer.seat_id, touched)

    def body(self, table: Table, viewer: Viewer, entry: Entry) -> CardBody:
        return _body(table, viewer, _loaded(table)[entry.seq])


@kept(_card_stays)
def _body(table: Table, viewer: Viewer, roll: Roll) -> CardBody:
    player = table.seats.get(roll.seat_id or 0)
    # A player's own choices wait folded on the GM's screen, for when they stand in.
    whose = player.name if viewer.is_gm and player and player.is_player else ""
    if whose and card_of(roll).is_shared:
        whose = _("the players")
    offers = draw_offers(roll.seq, *buttons(table, viewer, roll), whose=whose)
    face = kept_face(table, viewer, roll)
    return CardBody(face, offers, card_of(roll).is_aside, _star(table, viewer, roll))


def _star(table: Table, viewer: Viewer, roll: Roll) -> str:
    if roll.removed or not viewer.plays:
        return ""
    flips = markup.post(table.campaign.pk, "unstar" if roll.starred else "star", roll.pk)
    return markup.piece("sessions/cards/star.html", flips=flips, on=roll.starred)


@kept(until(Pool, Threat))
def _hidden(table: Table, model: type[Pool | Threat]) -> set[int]:
    """With those that were removed while hidden."""
    hidden = model.objects.filter(campaign=table.campaign, hidden=True)
    return set(hidden.values_list("pk", flat=True))


def _aim_is_hidden(table: Table, roll: Roll) -> bool:
    if not card_of(roll).unaimed:
        return False
    if roll.target_threat_id:
        return roll.target_threat_id in _hidden(table, Threat)
    return bool(roll.pool_id) and roll.pool_id in _hidden(table, Pool)


def kept_face(table: Table, viewer: Viewer, roll: Roll) -> SafeString:
    return _face(table, roll, not viewer.is_gm and _aim_is_hidden(table, roll))


@once
def _face(table: Table, roll: Roll, unaimed: bool) -> SafeString:
    card = card_of(roll)

    def draw() -> SafeString:
        record = card.unaimed(roll) if unaimed and card.unaimed else roll.record
        return markup.draw(card.template, row=roll, roll=record)

    return drawn((table.campaign.edition, roll.card, roll.data, roll.real_dice, unaimed), draw)


def _support(table: Table, viewer: Viewer, roll: Roll) -> Iterator[Button]:
    """A friend who could use a point for a reroll is given one from their card."""
    giver, roller = table.seats.get(viewer.seat_id or 0), _in_need(table, roll)
    if (
        giver
        and giver.is_player
        and giver.momentum
        and roller
        and roller != giver
        and not is_full(roller)
    ):
        name = lookup(table, roll.character_id) or roller
        yield Button(
            _("Support %(name)s, who can see or hear me") % {"name": name},
            markup.post(
                table.campaign.pk, "support", giver.pk, to=roller.pk, in_reach=1, roll=roll.pk
            ),
            note=_("Gives 1 Momentum"),
        )


def _in_need(table: Table, roll: Roll) -> Seat | None:
    """The roller, while a point could buy them a reroll."""
    roller = table.seats.get(roll.seat_id or 0)
    if roller is None or not roller.is_player or roll.stage != Stage.OPEN:
        return None
    if (pc := lookup(table, roll.character_id)) and not pc.is_active:
        return None
    return roller if table.remember(card_of(roll).can_reroll, roll) else None


@kept(_card_stays)
def buttons(table: Table, viewer: Viewer, roll: Roll) -> list[Button]:
    def find() -> Iterator[Button]:
        if roll.is_unfinished and viewer.plays:
            yield from card_of(roll).buttons(table, viewer, roll)
            yield from _support(table, viewer, roll)
        if viewer.is_gm and roll.hidden and not roll.removed:
            yield Button(
                _("Reveal"), markup.post(table.campaign.pk, "reveal", "roll", roll.pk), "gm"
            )

    return list(find())


def own_buttons(table: Table, viewer: Viewer, roll: Roll) -> list[Button]:
    """Without the GM's moves, which are never listed or counted."""
    return [button for button in buttons(table, viewer, roll) if button.style != "gm"]


@lru_cache(maxsize=512)
def _draw_offer(button: Button) -> SafeString:
    """By itself, as the GM's card has the same buttons as each player's."""
    return markup.draw("sessions/cards/offer.html", button=button)


@lru_cache(maxsize=512)
def draw_offers(seq: int, *buttons: Button, whose: str = "") -> str:
    if not buttons:
        return ""
    talents = dict.fromkeys(button.about for button in buttons if button.about)
    folded = [button for button in buttons if whose and button.style != "gm"]
    shown = [button for button in buttons if button not in folded]
    return markup.draw(
        "sessions/cards/offers.html",
        seq=seq,
        shown=list(map(_draw_offer, shown)),
        folded=list(map(_draw_offer, folded)),
        whose=whose,
        talents=talents,
    )
