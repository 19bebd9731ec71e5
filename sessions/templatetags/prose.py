"""A campaign's own writing, with its links as this viewer may follow them."""

from urllib.parse import urlencode

from django import template
from django.template import Context
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from campaigns.models import Logged, Role
from campaigns.prose.comments import as_seen, comments_in, without_comments
from campaigns.prose.syntax import Link
from campaigns.viewers import Viewer
from campaigns.web import markup
from campaigns.web.markdown import links_in, render_prose
from rules.limits import MAX_NAME
from sessions.index import links
from sessions.index.reading import address, may_read

register = template.Library()


@register.simple_tag(takes_context=True)
def prose(context: Context, row: Logged, field: str, most: int = 0) -> SafeString:
    """One of a row's texts: {% prose note "text" %}. `most` cuts it to so many characters."""
    table, viewer = context["table"], context["viewer"]
    campaign, text = table.campaign.pk, as_seen(getattr(row, field), viewer)
    in_open = [link for link, _line in links_in(without_comments(text))]
    in_comments = [link for each in comments_in(text) for link, _line in links_in(each.text)]
    found = links.resolve(table, viewer, row, field, in_open + in_comments)
    may_make = viewer.plays and not context.get("read_only")
    is_public = may_read(row, field, Viewer(Role.PLAYER))

    def draw(link: Link) -> str:
        words, ways = str(link), {}
        if name := found.get(link):
            words = link.words or (name.title if name.until else words)
            if not viewer.is_display:
                ways = {"url": address(campaign, name.model, name.row, viewer)}
        elif may_make:
            # A name that only a secret holds isn't given away by making its note.
            secretly = {} if is_public and link in in_open else {"hidden": 1}
            ways = {
                "makes": markup.opens(
                    campaign, "write-note", name=link.page[:MAX_NAME], **secretly
                ),
                "search": f"{markup.route(campaign, 'journal')}?{urlencode({'q': link.page})}",
            }
        return markup.piece("ui/prose/link.html", words=words, **ways)

    html = render_prose(text, draw, comments=viewer.is_gm)
    return SafeString(Truncator(html).chars(most, html=True)) if most else html


@register.inclusion_tag("sessions/mentions.html", takes_context=True)
def mentions(context: Context, row: Logged) -> dict[str, object]:
    found = links.mentions_of(context["table"], context["viewer"], row)
    return {"mentions": found, "name": str(row), "campaign": context["campaign"]}
