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

    campaigns = Campaign.objects.filter(published=True, deleted_at=None)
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
