"""Reading files as people really save them, and refusing quickly what can't be read."""

import html
import json
import math
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import nh3
from charset_normalizer import from_bytes

from rules.limits import MAX_NAME, MAX_NOTE
from rules.refusal import Refusal
from tableside.porting.secret_sections import split_secrets

MB = 1024 * 1024
MAX_FILE = 5 * MB
MAX_UNPACKED = 200 * MB
MAX_MEMBERS = 50_000
MAX_DEPTH = 64
# In a short file the library can't tell “Zoë” from Cyrillic. But a Cyrillic word is all high bytes,
# and a Western one only has some, so each file is offered one of the two code pages.
HIGH_WORD = re.compile(
    rb"(?<![A-Za-z\x80-\xff])[\xa5\xa8\xaa\xaf\xb2-\xb4\xb8\xba\xbf-\xff]{2,}(?![A-Za-z])"
)
MIXED_WORD = re.compile(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]")
WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]  # in which ASCII comes with NULs


def read_small(file: IO[bytes]) -> bytes:
    content = file.read(MAX_FILE + 1)
    if len(content) > MAX_FILE:
        raise Refusal("That file is larger than the limit of 5 MB.")
    return content


def decode(content: bytes) -> str:
    """Our formats are built of ASCII, so the reading with most of it is the right one.

    The library's own ranking is for prose, and takes a short table of dashes for UTF-16.
    """
    wide = b"\0" in content.rstrip(b"\0\x1a")
    cyrillic = len(HIGH_WORD.findall(content)) > len(MIXED_WORD.findall(content))
    matches = from_bytes(
        content,
        cp_isolation=WIDE if wide else ["utf_8", "cp1251" if cyrillic else "cp1252"],
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    readings = (str(match).rstrip("\0\x1a").lstrip("\ufeff") for match in matches)
    text = max(readings, key=lambda each: (_ascii_in(each), -len(each)), default="\0")
    # The second is UTF-8's mark, on a file that only a code page could read to its end.
    if "\0" in text or text.startswith(("ï»¿", "п»ї")) or (wide and _ascii_in(text) < 2):
        raise Refusal("That isn’t a text file, or it has been cut off.")
    return re.sub(r"\r+\n?", "\n", text)


def _ascii_in(text: str) -> int:
    return len(text.replace("\0", "").encode("ascii", "ignore"))


def parse_json(text: str, where: str = "") -> Any:
    """`where` names the place of a text that is one line of a file."""
    try:
        value = json.loads(text, strict=False, parse_constant=lambda name: None)
    except RecursionError:
        raise too_deep() from None
    except json.JSONDecodeError as error:
        raise Refusal(
            "That isn’t whole JSON: it breaks off or goes wrong at {where} ({cause}).",
            where=where or f"line {error.lineno}",
            cause=error.msg.removesuffix(" at").lower(),
        ) from None
    except ValueError:
        raise Refusal("That file holds a number that is too long to read.") from None
    return _storable(value, MAX_DEPTH)


def too_deep() -> Refusal:
    return Refusal("That file is nested more than {most} levels deep.", most=MAX_DEPTH)


def _storable(value: Any, depth: int) -> Any:
    if isinstance(value, str):
        return storable(value)
    if isinstance(value, dict | list) and not depth:
        raise too_deep()
    if isinstance(value, dict):
        return {storable(key): _storable(each, depth - 1) for key, each in value.items()}
    return [_storable(each, depth - 1) for each in value] if isinstance(value, list) else value


def storable(text: str) -> str:
    """JSON can spell NULs and half characters, which a database can't hold."""
    return text if text.isascii() and "\0" not in text else re.sub("[\0\ud800-\udfff]", "", text)


def _check_unpacked(members: list[zipfile.ZipInfo]) -> None:
    if len(members) > MAX_MEMBERS or sum(each.file_size for each in members) > MAX_UNPACKED:
        raise Refusal("Unpacked, that is more than the limit of 200 MB and 50,000 files.")


@contextmanager
def opened_zip(
    file: IO[bytes] | Path, check_size: Callable[[list[zipfile.ZipInfo]], None] = _check_unpacked
) -> Iterator[zipfile.ZipFile]:
    """A member never yields more than its declared size, so adding those up stops a zip bomb."""
    try:
        with zipfile.ZipFile(file) as archive:
            members = archive.infolist()
            check_size(members)
            if any(
                member.flag_bits & 1
                or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                for member in members
            ):
                raise Refusal(
                    "That zip file is encrypted or packed in an unusual way. Zip it again plainly."
                )
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError):
        raise Refusal("That isn’t a zip file, or it has been cut off or damaged.") from None


def squash(name: str) -> str:
    """A name without its case, spaces and punctuation, for matching."""
    return "".join(
        letter for letter in unicodedata.normalize("NFKC", name).casefold() if letter.isalnum()
    )


class ForeignData:
    """Someone else's data, in which any key may be absent, in another case, or of another type."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __getitem__(self, path: str) -> "ForeignData":
        found = self.value
        for step in path.split("."):
            keys = (
                {str(key).strip().casefold(): key for key in found}
                if isinstance(found, dict)
                else {}
            )
            found = found[keys[step.casefold()]] if step.casefold() in keys else None
        return ForeignData(found)

    def __iter__(self) -> Iterator["ForeignData"]:
        """The entries of a list, which may have been saved as a mapping with numbered keys."""
        if isinstance(self.value, dict):
            return map(ForeignData, self.value.values())
        return map(ForeignData, self.value if isinstance(self.value, list) else ())

    def __bool__(self) -> bool:
        return self.value not in (None, "", [], {})

    @property
    def text(self) -> str:
        plain = isinstance(self.value, str | int | float) and not isinstance(self.value, bool)
        return storable(str(self.value)).replace("\r\n", "\n").strip() if plain else ""

    @property
    def name(self) -> str:
        return " ".join(self.text.split())[:MAX_NAME]

    @property
    def number(self) -> int | None:
        found = re.fullmatch(r"([+-]?[0-9]{1,9})(?:[.,]0{1,2})?", self.text)
        return int(found[1]) if found else None

    @property
    def flag(self) -> bool:
        return self.value is True or self.text.casefold() in ("true", "1", "yes", "on")

    @property
    def secrets(self) -> list[str]:
        """The text of its secret sections, which `prose` leaves out."""
        return [text for each in split_secrets(self.text)[1] if (text := ForeignData(each).prose)]

    @property
    def prose(self) -> str:
        """HTML reduced to text. A link keeps its label, and nothing is fetched."""
        text, _secrets = split_secrets(self.text[: 4 * MAX_NOTE])
        text = re.sub(r"@\w{1,20}\[[^\[\]]{0,300}\](?:\{([^{}]{0,300})\})?", r"\1", text)
        text = re.sub(
            r"\[\[(?:/\w{1,20} )?([^\[\]]{0,100})\]\](?:\{([^{}]{0,300})\})?",
            lambda roll: roll[2] or roll[1],
            text,
        )
        text = re.sub(r"(?i)<li\b", "\n- <li", re.sub(r"(?i)<(br|/li|/tr)\b", r"\n<\1", text))
        text = re.sub(
            r"(?i)<(/p|/h\d|/div|hr|/ul|/ol)\b", r"\n\n<\1", re.sub(r"(?i)</t[dh]>", " ", text)
        )
        text = html.unescape(nh3.clean(text, tags=set())).replace("\xa0", " ")
        return re.sub(r"\n\s*\n", "\n\n", storable(text)).strip()
