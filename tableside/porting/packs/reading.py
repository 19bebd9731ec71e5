"""Reading the YAML sources of the Foundry compendium. Nothing here touches the database."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

import yaml

from characters.models.pack import PackText
from rules.grimwild.challenges import Move, Part, Phrase, Prepared, Table
from rules.limits import MAX_DICE, MAX_LIST, MAX_NOTE, MAX_SENTENCE
from rules.refusal import Refusal
from tableside.porting import files
from tableside.porting.characters.draft import talent_key
from tableside.porting.characters.foundry import read_arcana
from tableside.porting.files import ForeignData

Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
Member = tuple[str, Callable[[], IO[bytes]]]

MAX_ITEMS = 5000
MAX_ALIASES = 100
# Seconds between files. Unpacking small ones lets go of the interpreter so often and so briefly
# that Python never makes it wait, and other tables' taps would starve.
PAUSE = 0.00005
# The repository keeps its blank forms for new entries in packTemplates.
NO_CONTENT = ("node_modules", "packTemplates")
SKIPPED = {"folders": "folder records", "journal": "journal pages"}


@dataclass
class Pack:
    """Each kind by its id in the compendium, with its name."""

    talents: dict[str, tuple[str, PackText]] = field(default_factory=dict)
    arcana: dict[str, tuple[str, PackText]] = field(default_factory=dict)
    monsters: dict[str, tuple[str, Prepared]] = field(default_factory=dict)
    crucibles: dict[str, tuple[str, Prepared]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    skipped: dict[str, int] = field(default_factory=dict)

    @property
    def counts(self) -> dict[str, int]:
        return {
            kind: len(getattr(self, kind))
            for kind in ("talents", "arcana", "monsters", "crucibles")
        }

    def summary(self) -> dict[str, Any]:
        skipped = [
            f"Skipped {what} ({count}), which hold nothing to load."
            for what, count in self.skipped.items()
        ]
        return {**self.counts, "warnings": self.warnings + skipped}

    def skip(self, what: str) -> None:
        self.skipped[what] = self.skipped.get(what, 0) + 1


def read_pack(source: Path | IO[bytes]) -> Pack:
    if isinstance(source, Path) and source.is_dir():
        return _read(list(_in_folder(source)))
    if isinstance(source, Path) and source.suffix.lower() in (".yml", ".yaml"):
        return _read([(source.name, partial(_open, source))])
    with files.opened_zip(source) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        return _read(
            [
                (member.filename.replace("\\", "/"), partial(archive.open, member))
                for member in members
            ]
        )


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _in_folder(folder: Path) -> Iterator[Member]:
    size = 0
    for count, path in enumerate(folder.rglob("*")):
        if path.is_file() and not path.is_symlink():
            size += path.stat().st_size * (path.suffix.lower() in (".yml", ".yaml"))
            if size > files.MAX_UNPACKED or count > 20 * files.MAX_MEMBERS:
                raise Refusal("That folder holds more than the limit of 200 MB.")
            yield path.relative_to(folder).as_posix(), partial(_open, path)


def _read(members: list[Member]) -> Pack:
    pack = Pack()
    for name, open_member in sorted(members, key=lambda member: member[0]):
        path = PurePosixPath(name)
        if any(part.startswith((".", "__MACOSX")) or part in NO_CONTENT for part in path.parts):
            continue
        if path.suffix.lower() not in (".yml", ".yaml"):
            pack.skip("files that are not YAML")
            continue
        time.sleep(PAUSE)
        try:
            with open_member() as file:
                _add(pack, ForeignData(_parse(files.decode(files.read_small(file)))))
        except Refusal as refusal:
            raise Refusal("{file}: {problem}", file=path.name, problem=refusal) from None
        if sum(pack.counts.values()) > MAX_ITEMS:
            raise Refusal("A pack can hold at most {most} items.", most=MAX_ITEMS)
    if not any(pack.counts.values()):
        raise Refusal(
            "That holds no talent, arcana, monster or crucible. It needs the YAML of src/packs."
        )
    return pack


def _parse(text: str) -> Any:
    """The events are looked over first, as loading deep or self-multiplying YAML is what hurts."""
    depth = aliases = merges = 0
    try:
        for event in yaml.parse(text, Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(
                event, yaml.CollectionEndEvent
            )
            aliases += isinstance(event, yaml.AliasEvent)
            merges += isinstance(event, yaml.ScalarEvent) and (
                event.value == "<<" or "merge" in (event.tag or "")
            )
            if depth > files.MAX_DEPTH:
                raise files.too_deep()
            if aliases > MAX_ALIASES or (aliases and merges):
                raise Refusal("That YAML repeats itself by aliases more than a compendium would.")
        return yaml.load(text, Loader)
    except (yaml.YAMLError, ValueError) as error:
        if isinstance(error, Refusal):
            raise
        mark = getattr(error, "problem_mark", None)
        raise Refusal(
            "That isn’t plain, whole YAML: see line {line}.", line=mark.line + 1 if mark else 1
        ) from None


def _add(pack: Pack, document: ForeignData) -> None:
    shelf, kind = (
        document["_key"].text.casefold().strip("!").partition("!")[0],
        document["type"].text.casefold(),
    )
    name = document["name"].name
    key = document["_id"].name or name
    if name and kind in ("talent", "arcana", "monster", "linkedchallenge") and not shelf:
        # Foundry writes this key last.
        raise Refusal("It has no “_key”, so it seems to have been cut off.")
    if not name or shelf in SKIPPED:
        pack.skip(SKIPPED.get(shelf, "YAML files that are no compendium entries"))
    elif kind == "talent":
        pack.talents[key] = name, PackText(text=_prose(document["system.description"]))
        if not talent_key(name):
            pack.warnings.append(
                f"The talent {name} is none of the book’s, so no sheet will show its text."
            )
    elif kind == "arcana":
        pack.arcana[key] = name, PackText(arcana=read_arcana(document))
    elif kind in ("monster", "linkedchallenge"):
        pack.monsters[key] = name, _monster(document)
    elif shelf == "tables" and document["results"]:
        results = sorted(
            document["results"],
            key=lambda result: next(iter(result["range"]), ForeignData(0)).number or 0,
        )
        rows = "\n".join((result["name"] or result["text"]).name for result in results)
        pack.crucibles[key] = (
            name,
            Prepared(
                description=_prose(document["description"]), tables=[Table(rows=rows[:MAX_NOTE])]
            ),
        )
    else:
        pack.skip("YAML files that are no compendium entries")


def _prose(value: ForeignData) -> str:
    return value.prose[:MAX_NOTE]


def _texts(values: ForeignData) -> list[str]:
    return [each.text[:MAX_SENTENCE] for each in values if each.text][:MAX_LIST]


def _monster(actor: ForeignData) -> Prepared:
    system = actor["system"]
    # Both wants are flagged alike in the sources, so only their order tells them apart.
    wants, avoids, *_ = [*(each["value"].text[:MAX_SENTENCE] for each in system["desires"]), "", ""]
    colours = ", ".join(each["name"].name for each in system["sensories.colors"] if each["name"])
    senses = {
        "Colours": colours,
        **{
            sense.title(): system[f"sensories.{sense}"].text
            for sense in ("sights", "sounds", "smells")
        },
    }
    written = (system["biography"], system["notes"])
    notes = [text for each in written for text in (each.prose, *each.secrets) if text]
    return Prepared(
        description="\n\n".join(notes)[:MAX_NOTE],
        tier=system["tier"].name,
        role=system["role"].name,
        wants=wants,
        avoids=avoids,
        senses="\n".join(f"{sense}: {text}" for sense, text in senses.items() if text)[:MAX_NOTE],
        traits=[Phrase(text=text) for text in _texts(system["traits"])],
        moves=[Move(text=text) for text in _texts(system["moves"])],
        parts=[
            _challenge(item)
            for item in list(actor["items"])[:MAX_LIST]
            if item["type"].text.casefold() == "challenge"
        ],
        tables=[
            Table(name=table["name"].name, rows="\n".join(_texts(column))[:MAX_NOTE])
            for table in list(system["tables"])[:20]
            for column in list(table["table"])[:6]
            if _texts(column)
        ],
    )


def _challenge(item: ForeignData) -> Part:
    system = item["system"]
    dice = system["pool.diceNum"].number or system["roll.diceNum"].number or 4
    failures = (
        f"{each['pool.diceNum'].number or ''}d {each['value'].text}".removeprefix("d ")
        for each in system["failure"]
        if each["value"]
    )
    return Part(
        text=f"{max(1, min(dice, MAX_DICE))}d | {item['name'].name or 'Challenge'}",
        traits="\n".join(_texts(system["traits"]))[:MAX_NOTE],
        moves="\n".join(_texts(system["moves"]))[:MAX_NOTE],
        fail_states="\n".join(text[:MAX_SENTENCE] for text in failures)[:MAX_NOTE],
    )
