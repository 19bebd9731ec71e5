"""Joining what two people made of one text."""

from typing import NamedTuple

from campaigns.prose.differences import Edit, edits


class Clash(NamedTuple):
    """A passage that both changed, each in their own way."""

    mine: str
    theirs: str

    @property
    def both(self) -> str:
        return "\n".join(filter(None, (self.theirs, self.mine)))


class Merged(NamedTuple):
    pieces: list[str | Clash]

    @property
    def clashes(self) -> list[Clash]:
        return [piece for piece in self.pieces if isinstance(piece, Clash)]

    def text(self, keeping: str = "both") -> str:
        """With each clash settled for "mine", "theirs" or "both"."""
        return "".join(
            getattr(piece, keeping) if isinstance(piece, Clash) else piece for piece in self.pieces
        )


def merge(base: str, mine: str, theirs: str) -> Merged:
    """Edits to different words all stand. Where they meet, the clash takes in the whole line."""
    if base in (mine, theirs) or mine == theirs:
        return Merged([theirs if base == mine else mine])
    sides = edits(base, mine), edits(base, theirs)
    spans = _joined([edit[:2] for side in sides for edit in side])
    clashing = [span for span in spans if isinstance(_piece(base, sides, *span), Clash)]
    pieces: list[str | Clash] = []
    done = 0
    for start, end in _joined([*spans, *(_lines(base, *span) for span in clashing)]):
        pieces += [base[done:start], _piece(base, sides, start, end)]
        done = end
    return Merged([*pieces, base[done:]])


def _joined(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Those that overlap or touch become one."""
    joined: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def _lines(text: str, start: int, end: int) -> tuple[int, int]:
    return text.rfind("\n", 0, start) + 1, f"{text}\n".index("\n", end)


def _piece(base: str, sides: tuple[list[Edit], ...], start: int, end: int) -> str | Clash:
    old = base[start:end]
    mine, theirs = (_edited(base, side, start, end) for side in sides)
    if old in (mine, theirs) or mine == theirs:
        return theirs if old == mine else mine
    # One may hold the other already, as when a draft that had been saved is sent again.
    shorter, longer = sorted((mine, theirs), key=len)
    if not old and (longer.startswith(shorter) or f"\n{shorter.strip()}\n" in f"\n{longer}\n"):
        return longer
    # Lines that one added at the end of what the other wrote on, or added lines to.
    if base[end : end + 1] in ("", "\n"):
        if mine.startswith(f"{old}\n"):
            return theirs + mine.removeprefix(old)
        if theirs.startswith(f"{old}\n"):
            return mine + theirs.removeprefix(old)
    if not old and base[:start].endswith("\n"):
        return theirs + mine if theirs.endswith("\n") else f"{theirs}\n{mine}"
    return Clash(mine, theirs)


def _edited(base: str, side: list[Edit], start: int, end: int) -> str:
    pieces, done = [], start
    for edit in side:
        if start <= edit.start and edit.end <= end:
            pieces += [base[done : edit.start], edit.text]
            done = edit.end
    return "".join([*pieces, base[done:end]])
