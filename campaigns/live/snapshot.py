"""The hub's copy of one watched campaign, which follows play and reads only what play touched.

Whatever isn't plain play throws it away. No page reads from it, so a reload is independent.
"""

from collections.abc import Sequence
from copy import copy

from campaigns.live.updates import CatchUp, Update, Watcher, ended, news_for, open_campaign
from campaigns.log import feed
from campaigns.models import Campaign, Entry
from campaigns.models.tracked import State
from campaigns.news import Commit, News
from campaigns.table import Table


class Snapshot:
    """For one thread at a time."""

    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.table: Table | None = None

    def updates(self, watchers: Sequence[Watcher], commits: Sequence[Commit] = ()) -> list[Update]:
        """What each watcher lacks. `commits` spare the database, if they are all that happened."""
        after = min(watcher.after for watcher in watchers)
        # If anything fails on the way, the next update starts afresh.
        table, self.table = self.table, None
        if not (table and (news := _take(table, commits, after))):
            if (campaign := open_campaign(self.campaign_id)) is None:
                return ended(watchers)
            table, news = _read(table, campaign, after)
        catch_up = CatchUp(table, news)
        found = [catch_up.update(watcher) for watcher in watchers]
        self.table = table
        return found


def _take(table: Table, commits: Sequence[Commit], after: int) -> News | None:
    seq = table.campaign.seq
    commits = sorted(commits, key=lambda commit: commit.entries[0].seq)
    seqs = [entry.seq for commit in commits for entry in commit.entries]
    if after != seq or not seqs or seqs != list(range(seq + 1, seqs[-1] + 1)):
        return None
    news = News.handed(table.campaign, commits)
    if not news.is_plain:
        return None
    # Whoever called the action still holds these, and they hold its rows.
    news.entries = [_by_itself(entry) for entry in news.entries]
    revised = {seq: commit.entries[-1].seq for commit in commits for seq in commit.revised}
    news.entries += feed.numbered(table, *(each for each in revised if each <= seq))
    for entry in news.entries:
        entry.revised = max(entry.revised, revised.get(entry.seq, 0))
    del news.added
    _move(table, commits[-1].campaign, news)
    return news


def _by_itself(entry: Entry) -> Entry:
    entry = copy(entry)
    entry._state.fields_cache = {}
    return entry


def _read(table: Table | None, campaign: Campaign, after: int) -> tuple[Table, News]:
    news = news_for(campaign, min(after, table.campaign.seq) if table else after)
    if table and news.after <= table.campaign.seq <= campaign.seq:
        unseen = news.since(table.campaign.seq)
        if unseen.is_plain:
            unseen.campaign = table.campaign
            _move(table, campaign.row(), unseen)
            return table, news
    table = Table(campaign)
    table.recent = news.added
    return table, news


def _move(table: Table, campaign: State, news: News) -> None:
    # In place, since every kept row refers to it.
    vars(table.campaign).update(campaign)
    table.follow(news)
