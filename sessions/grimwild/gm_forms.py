"""Trays on the GM's side of a Grimwild table."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.refusals import Missing
from campaigns.web import fields
from characters.grimwild.forms import STATS
from characters.grimwild.game import level_cap
from characters.grimwild.sheets import ForSheet, settings_of
from characters.party import party, party_choices, spares
from rules.grimwild.books import FIRST
from rules.grimwild.challenges import PoolKind
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Harm, Kind, Stakes, Stat
from rules.limits import MAX_SENTENCE, MAX_THORNS
from sessions.cycle.fragments import session_in_progress
from sessions.grimwild import stakes
from sessions.grimwild.pools import ritual_sizes
from sessions.grimwild.tray import DIFFICULTIES, ODDS, target_choices
from sessions.journal.recap_draft import draft_recap
from sessions.models import Pool, Prep
from sessions.rolls.forms import ForRoll

PREP_KINDS = [(kind.value, kind.label) for kind in Prep.Kind if kind != Prep.Kind.THREAT]


class CallRoll(ForSheet):
    template = "sessions/grimwild/call_tray.html"
    title = _("Ask %(name)s for a roll")
    submits = ("stat",)
    tucked = ("thorns",)
    kind = fields.one(
        _("Kind"),
        fields.words((Kind.ACTION, Kind.DEFENSE, Kind.MONTAGE, Kind.STORY)),
        Kind,
        initial="action",
        empty=Kind.ACTION,
    )
    difficulty = fields.one(_("Difficulty"), DIFFICULTIES[:4], int, initial=0)
    stakes = fields.one(_("Stakes"), fields.words(FIRST.stakes))
    pool = fields.one(_("Aimed at"), coerce=int)
    note = fields.Text(_("What for"))
    thorns = fields.Number(_("A higher difficulty, in thorns"), most=MAX_THORNS)
    stat = fields.one("", STATS, Stat, widget=forms.HiddenInput)

    def prepare(self) -> None:
        settings = settings_of(self.campaign)
        self.offer("stakes", fields.words(settings.book.stakes))
        self.initial["stakes"] = settings.rules.stakes
        if settings.book.caps_difficulty:
            self.drop("thorns")
        else:
            counts = range(MAX_THORNS + 1 if self.is_bound else len(DIFFICULTIES))
            self.offer("difficulty", ((count, f"+{count}t" if count else "0") for count in counts))
            self.fields["difficulty"].help_text = _(
                "0 or 1 is reasonable, and more is doubtful. Certain and impossible need no roll."
            )
        pools = [
            pool
            for pool in self.table.rows(Pool, self.viewer)
            if pool.can_be_aimed_at and not pool.hidden
        ]
        self.offer("pool", target_choices(pools), or_drop=True)

    def arguments(self) -> dict[str, Any]:
        thorns = self.cleaned_data.pop("thorns", 0)
        return self.cleaned_data | ({"difficulty": thorns} if thorns else {})


class StoryRoll(Tray):
    title = _("Story roll")
    submit = _("Roll")
    topic = "rolling"
    tucked = ("faces",)
    odds = fields.one(_("Odds"), ODDS, int, initial=2, empty=2)
    note = fields.Text(_("The question"), MAX_SENTENCE)
    secret = fields.flag(_("Hidden from the players"))
    faces = fields.Faces()


class AddPool(Tray):
    template = ""
    text = fields.Text(_("Pool"), MAX_SENTENCE, required=True)
    kind = fields.one(_("Kind"), fields.words(PoolKind), PoolKind, empty=PoolKind.TASK)
    hidden = fields.flag(_("Hidden"))
    faction = fields.hidden_id()


class BeginRitual(Tray):
    title = _("A ritual")
    topic = "magic"
    name = fields.Text(_("What it is to do"), required=True)
    source = fields.Text(_("Source of magic"), required=True)
    anchors = fields.note(_("2 or 3 anchors, one to a line"))
    dice = fields.one(_("Rites"), [(4, "4d"), (6, "6d"), (8, "8d")], int, initial=6, empty=6)

    def prepare(self) -> None:
        book = settings_of(self.campaign).book
        self.offer("dice", ((size, f"{size}d") for size in ritual_sizes(book)))
        self.fields["dice"].label = book.rites.title()
        self.submit = _("Begin the %(rites)s") % {"rites": book.rites}
        self.intro = _("The PCs aim their rolls at its %(rites)s, as at any challenge.") % {
            "rites": book.rites
        }


class MakeMove(Tray):
    submit = _("Make the move")
    topic = "moves"
    character = fields.one(_("On"), coerce=int)
    hit = fields.one(_("Damage"), [("", _("None yet")), *fields.words([*Stat, *Harm, "vex"])])
    text = fields.Text(_("What happens"), MAX_SENTENCE)
    prompted = fields.flag(_("Something prompted it, so it costs no suspense"))
    pool = fields.one(_("Paid from"), coerce=int)

    def prepare(self) -> None:
        book = settings_of(self.campaign).book
        if (move := book.moves.by_key.get(self.route["move"])) is None:
            raise Missing
        self.title, self.intro = move.name, move.gist
        self.offer("character", party_choices(self.table), or_drop=True)
        if not move.hurts:
            self.drop("hit")
        if move.suspense >= 0:
            self.drop("prompted")
        pools = self.table.rows(Pool, self.viewer) if book.bonus_suspense_buys_any_move else []
        # One that has run out since the tray opened is refused by name.
        payers = [
            (pool.pk, f"{pool.name} ({pool.suspense})")
            for pool in pools
            if move.suspense < 0 and (self.is_bound or (pool.suspense and not pool.is_finished))
        ]
        self.offer("pool", [("", _("Your suspense")), *payers] if payers else [], or_drop=True)


class Prompted(Tray):
    template = ""
    prompted = fields.flag("")


class AnswerDamage(ForRoll):
    template = "sessions/grimwild/answer_damage.html"
    title = _("Deal damage")
    submits = ("hit",)
    topic = "damage"
    to = fields.one(_("To"), coerce=int, required=True)
    dire = fields.flag(_("Harm also drops them (dire stakes, or a disaster)"))
    hit = fields.one(
        "", fields.words([*Stat, *Harm, "vex"]), required=True, widget=forms.HiddenInput
    )

    def prepare(self) -> None:
        self.offer("to", party_choices(self.table))
        self.initial["to"] = self.row.character_id
        self.stakes, self.two_harms = stakes.stakes_of(self.row), {}
        if self.stakes and Stakes.HIGH in settings_of(self.campaign).book.stakes:
            self.intro = stakes.MEANINGS.get(self.stakes, "")
            self.fields["dire"].label = _("Harm also drops them")
            self.initial["dire"] = self.stakes is Stakes.DIRE
            self.two_harms = stakes.TWO_HARMS if self.stakes is Stakes.HIGH else {}
            self.offer("hit", [*fields.words([*Stat, *Harm, "vex"]), *self.two_harms.items()])

    def arguments(self) -> dict[str, Any]:
        hit, _plus, second = self.cleaned_data["hit"].partition("+")
        return self.cleaned_data | {"hit": hit, "second": second or None}


def _can_be_rolled(pool: Pool) -> bool:
    return bool(pool.dice) and not pool.lost and not pool.is_orphaned


class AnswerPool(ForRoll):
    template = "sessions/grimwild/answer_pool.html"
    title = _("Roll a pool")
    topic = "pools"
    pool = fields.one(_("Pool"), coerce=int, required=True)

    def prepare(self) -> None:
        self.pools = sorted(
            (pool for pool in self.table.rows(Pool, self.viewer) if _can_be_rolled(pool)),
            key=lambda pool: pool.type.is_task,
        )
        self.offer("pool", ((pool.pk, pool.name) for pool in self.pools))


class Downtime(Tray):
    title = _("Downtime")
    intro = _("Everyone rests and refills, and every faction and campaign pool is rolled.")
    submit = _("Take downtime")
    topic = "damage"
    ended = fields.many(_("Conditions that end"))
    goal = fields.one(_("The faction goal that is met"), coerce=int)

    def prepare(self) -> None:
        conditions = [
            (f"{pc.pk}:{each.id}", f"{pc.name}: {each.name}")
            for pc in party(self.table)
            for each in pc.typed(Sheet).conditions
        ]
        self.offer("ended", conditions, or_drop=True)
        goals = [
            pool
            for pool in self.table.rows(Pool, self.viewer)
            if pool.faction_id and _can_be_rolled(pool)
        ]
        self.offer(
            "goal", ((pool.pk, f"{pool.written_dice} {pool.title}") for pool in goals), or_drop=True
        )


class Prepare(Tray):
    title = _("Prepare something")
    intro = _(
        "You fill it in on the next page. It stays hidden until you reveal it or bring it in."
    )
    name = fields.Text(_("Name"), required=True)
    kind = fields.one(_("Kind"), PREP_KINDS, required=True, initial=Prep.Kind.MONSTER)
    tables = fields.note(
        _("Only for a crucible or a random table: its results"),
        help_text=_(
            "Paste a result to a line, or six rows of six. Leave a blank line between tables."
        ),
    )


class FinishRecap(Tray):
    title = _("Previously on…")
    intro = _("Anyone present who hasn’t shared a moment takes their spark now.")
    submit = _("Finish the recap")
    topic = "xp"
    previously = fields.prose(_("Your summing up"))
    by_a_player = fields.flag(_("A player summed up, so I take no suspense"))

    def prepare(self) -> None:
        if settings_of(self.campaign).book.opening_suspense:
            self.drop("by_a_player")
        # The GM may have written it on the session's page already.
        session = session_in_progress(self.table)
        self.draft = (session.previously if session else "") or draft_recap(self.table)
        self.initial["previously"] = self.draft

    def clean_previously(self) -> str:
        return self.cleaned_data["previously"] if "previously" in self.data else self.draft


class Milestone(Tray):
    title = _("A milestone")
    intro = _("Each of these gains a level.")
    submit = _("Level up")
    topic = "xp"
    characters = fields.many(_("Who"), coerce=int, required=True)

    def prepare(self) -> None:
        pcs = [*party(self.table), *spares(self.table)]
        self.offer("characters", ((pc.pk, f"{pc.name} ({pc.level})") for pc in pcs))
        cap = level_cap(self.campaign)
        self.initial["characters"] = [pc.pk for pc in party(self.table) if pc.level < cap]
