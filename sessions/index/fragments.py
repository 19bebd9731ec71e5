from campaigns.live.fragments import Watch
from characters.models import Character
from sessions.models import GameSession, Note, Pool, Prep, Threat

_NAMED = ("", "removed", "hidden", "name")
# What decides where a link leads. A fragment that draws prose watches it too.
LINKED: Watch = {
    Note: ("", "removed", "hidden", "readers", "title", "text"),
    GameSession: ("", "removed", "number", "title", "secret_title"),
    Character: _NAMED,
    Prep: _NAMED,
    Pool: _NAMED,
    Threat: _NAMED,
}


def with_links(watch: Watch) -> Watch:
    both = {model: steps and (*steps, *LINKED.get(model, ())) for model, steps in watch.items()}
    return {**LINKED, **both}
