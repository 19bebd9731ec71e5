"""A live screen: its fragments, and what makes it fetch itself anew."""

from dataclasses import dataclass

from campaigns.live.fragments import Fragment, Watch


@dataclass(frozen=True)
class Screen:
    fragments: tuple[Fragment, ...]
    stale_on: Watch
    has_feed: bool = True
    gm_only: bool = False


# By game and name. A page that is none of these goes stale with every entry that its viewer sees.
SCREENS: dict[tuple[str, str], Screen] = {}


FRAGMENTS: dict[tuple[str, str], Fragment] = {}


def register(game: str, name: str, screen: Screen) -> None:
    SCREENS[game, name] = screen
    FRAGMENTS.update({(game, fragment.name): fragment for fragment in screen.fragments})
