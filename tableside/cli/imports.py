import json
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rules.refusal import Refusal
from tableside.cli.start import database_in_reach, start_django

if TYPE_CHECKING:
    from campaigns.models import Campaign

ACTOR = "The command line"


def character(file: Path, slow_xp: bool, dry_run: bool, campaign: str | None) -> None:
    start_django()
    from campaigns.acting import Actor
    from tableside.porting.characters import read_character, saving
    from tableside.porting.files import read_small

    with (
        database_in_reach() if campaign else nullcontext(),
        _reading(file),
        file.open("rb") as opened,
    ):
        into = _campaign(campaign) if campaign else None
        imported = read_character(
            read_small(opened), slow_xp, saving.talent_ids(into) if into else {}
        )
        if into:
            saving.import_character(Actor.operator(ACTOR, into.pk), imported)
    _print(imported.summary())


def pack(path: Path, dry_run: bool, campaign: str | None) -> None:
    start_django()
    from campaigns.acting import Actor
    from campaigns.games import GRIMWILD
    from tableside.porting.packs.loading import load_pack
    from tableside.porting.packs.reading import read_pack

    with database_in_reach() if campaign else nullcontext(), _reading(path):
        into, read = _campaign(campaign) if campaign else None, read_pack(path)
        if into and not into.game.is_edition_of(GRIMWILD):
            raise Refusal(
                "{name} doesn’t play Grimwild, so it has no use for this pack.", name=into.name
            )
        if into:
            load_pack(Actor.operator(ACTOR, into.pk), read)
    _print(read.summary())


def xp(file: Path, answer: list[str], dry_run: bool, campaign: str | None) -> None:
    start_django()
    from campaigns.acting import Actor
    from campaigns.table import Table
    from tableside.porting.files import read_small
    from tableside.porting.xp.importing import import_xp
    from tableside.porting.xp.plan import Plan, held_by_name
    from tableside.porting.xp.questions import Dialogue, Unanswered
    from tableside.porting.xp.spreadsheet import read_history

    dialogue = Dialogue(dict(each.partition("=")[::2] for each in answer))
    with database_in_reach() if campaign else nullcontext(), _reading(file):
        table = Table(_campaign(campaign)) if campaign else None
        with file.open("rb") as opened:
            content = read_small(opened)
        try:
            history = read_history(content, dialogue, held_by_name(table) if table else {})
            plan = Plan(table, history, dialogue) if table else None
        except Unanswered as asked:
            key, wording, choices, _answer = asked.question
            ways = [f"\n  --answer '{key}={each}'  {label}" for each, label in choices.items()]
            raise Refusal("{question}", question=wording + "".join(ways)) from None
        if plan:
            actor = Actor.operator(ACTOR, plan.table.campaign.pk)
            import_xp(actor, history, dialogue.answers, plan.digest)
    _print(history.summary() | (plan.summary() if plan else {}) | dialogue.summary())


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(
            "{path} can’t be read: {problem}.", path=path, problem=error.strerror or error
        ) from None


def _campaign(wanted: str) -> "Campaign":
    from campaigns.models import Campaign

    campaigns = Campaign.all_open()
    by_id = campaigns.filter(pk=int(wanted)) if wanted.isdecimal() and len(wanted) < 16 else None
    found = list(by_id or campaigns.filter(name__iexact=wanted))
    if len(found) != 1:
        raise Refusal(
            "{count} campaigns are called “{name}”. Give the number after /c/ in its address.",
            count=len(found) or "No",
            name=wanted,
        )
    return found[0]


def _print(summary: dict[str, Any]) -> None:
    print(json.dumps(summary, indent=2))
