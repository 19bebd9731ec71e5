"""The pools in play, as each screen lists them."""

from typing import Any

from campaigns.live.fragments import Fragment
from campaigns.table import Table, once
from campaigns.viewers import OPERATOR, Viewer
from sessions.models import Pool, Prep


@once
def _factions(table: Table) -> dict[int, Prep]:
    """Those that have a goal."""
    pks = {pool.faction_id for pool in table.rows(Pool, OPERATOR) if pool.faction_id}
    return Prep.of(table.campaign).defer("data").in_bulk(pks) if pks else {}


def _pools(table: Table, viewer: Viewer, focus: object = None) -> list[Pool]:
    pools = table.rows(Pool, viewer)
    return [pool for pool in pools if not pool.faction_id or pool.faction_id in _factions(table)]


def _raced(table: Table, timer: Pool) -> Pool | None:
    """The challenge whose fail state this pool counts down to."""
    pk = timer.challenge.timer_of
    return (
        next((each for each in table.rows(Pool, OPERATOR) if each.pk == pk), None) if pk else None
    )


def _loses(table: Table, viewer: Viewer, timer: Pool) -> Pool | None:
    """The challenge that the GM has yet to call lost, now that this timer has run out."""
    raced = _raced(table, timer)
    if not (viewer.is_gm and timer.is_finished and raced and not raced.is_finished):
        return None
    states = {state.id for state in raced.challenge.fail_states}
    return raced if timer.challenge.fail_state in states else None


def _is_over(table: Table, viewer: Viewer, pool: Pool) -> bool:
    raced = _raced(table, pool)
    ended = pool.is_finished or bool(raced and raced.is_finished)
    return ended and not _loses(table, viewer, pool)


def _about_pool(table: Table, viewer: Viewer, pool: Pool) -> dict[str, Any]:
    faction = _factions(table).get(pool.faction_id) if pool.faction_id else None
    timers = [each.challenge for each in table.rows(Pool, viewer)]
    return {
        "foe": pool.challenge,
        "faction": faction if faction and faction.is_visible(viewer) else None,
        "over": _is_over(table, viewer, pool),
        "loses": _loses(table, viewer, pool),
        "started": {timer.fail_state for timer in timers if timer.timer_of == pool.pk},
    }


def _pool_list(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    pools = _pools(table, viewer)
    in_scene = [pool for pool in pools if not pool.type.between_sessions]
    live = [pool for pool in in_scene if not _is_over(table, viewer, pool)]
    blocks = [pool for pool in live if viewer.is_gm and pool.challenge.has_stat_block]
    lines = [pool for pool in live if pool not in blocks]
    return {
        "blocks": blocks,
        # The display can't be scrolled, so if any is cut off it is the oldest.
        "lines": lines[::-1] if viewer.is_display else lines,
        "finished": [pool for pool in in_scene if pool not in live],
        "long_running": [pool for pool in pools if pool.type.between_sessions],
    }


# One pool's change can move it or another in the list, so the list is always drawn whole.
FRAGMENTS = (
    Fragment(
        "opposition",
        "sessions/grimwild/pools.html",
        {Pool: (), Prep: ("name", "hidden", "removed")},
        _pool_list,
    ),
    Fragment("pool", "sessions/grimwild/pool.html", {}, _about_pool, _pools),
)
