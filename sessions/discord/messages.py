"""What each message says now. It is drawn for the display, which knows no secret."""

from datetime import date, datetime, timedelta

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from campaigns.log import feed
from campaigns.table import Table
from campaigns.viewers import DISPLAY
from campaigns.web.markdown import render_prose
from sessions.discord.markdown import escaped, fitted, from_html
from sessions.models import GameSession, Post

# After an outage, or when an old roll is revealed, the table has long moved on.
STALE_BEAT = timedelta(hours=1)


def text_of(table: Table, post: Post) -> str:
    """Empty for a new post that is no longer worth making."""
    draw = {
        Post.About.BEAT: _entry,
        Post.About.XP: _entry,
        Post.About.WRITE_UP: _write_up,
        Post.About.NIGHT: _night,
        Post.About.TEST: _test,
    }
    return fitted(draw[Post.About(post.about)](table, post))


def when_of(session: GameSession) -> str:
    when = session.on or session.at
    return when.isoformat() if when else ""


def _withdrawn(post: Post, words: str) -> str:
    return f"*{words}*" if post.message_id else ""


def _entry(table: Table, post: Post) -> str:
    [entry] = feed.numbered(table, post.number)
    if not DISPLAY.sees(entry):
        return _withdrawn(post, _("The GM has hidden this."))
    if not post.message_id and entry.has_card:
        is_part = feed.places(table, DISPLAY, [entry]) != [entry]
        if is_part or entry.at < timezone.now() - STALE_BEAT:
            return ""
    return from_html(feed.beats(table, DISPLAY, [entry])[entry.seq])


def _session(table: Table, post: Post) -> GameSession:
    return table.adopt([GameSession.objects.get(campaign=table.campaign, pk=post.number)])[0]


def _write_up(table: Table, post: Post) -> str:
    session = _session(table, post)
    story = "" if session.removed else from_html(render_prose(session.story), "\n\n")
    if not story:
        return _withdrawn(post, _("The GM has taken this write-up back."))
    return f"**{escaped(str(session))}**\n\n{story}"


def _night(table: Table, post: Post) -> str:
    session, when = _session(table, post), _moment(post.when)
    if session.removed:
        return _withdrawn(post, _("The game on %(date)s is called off.") % {"date": when})
    if when_of(session) != post.when:
        return _withdrawn(post, _("The game on %(date)s has moved.") % {"date": when})
    heading = ": ".join(filter(None, [_("Next game"), escaped(session.title)]))
    is_link = session.link and not {"<", ">"} & set(session.link)
    place = f"<{session.link}>" if is_link else escaped(session.place)
    return f"**{heading}**\n{when}\n{place}".strip()


def _moment(when: str) -> str:
    """Discord shows a time in each reader's own zone."""
    if "T" in when:
        return f"<t:{datetime.fromisoformat(when).timestamp():.0f}:F>"
    return date_format(date.fromisoformat(when), "l j F Y")


def _test(table: Table, post: Post) -> str:
    name = f"**{escaped(table.campaign.name)}**"
    return _("A test from Tableside: %(name)s can post here.") % {"name": name}
