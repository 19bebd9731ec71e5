"""A live page without a browser. Lexbor parses as browsers do, and fast enough for a monkey."""

from selectolax.lexbor import LexborHTMLParser

from bench.tabs import whole
from campaigns.live.updates import WATCHER_KEY
from campaigns.log.feed import FEED_LENGTH


class Screen(LexborHTMLParser):
    @property
    def cursor(self):
        return int(self.css_first("#screen").attrs["data-seq"])

    @property
    def stream(self):
        return self.css_first("#screen").attrs["data-stream"]

    @property
    def shape(self):
        """A tag to a line, so that a difference is easy to read."""
        html = "".join(part.inner_html for part in self.css("#bar, #screen"))
        return [" ".join(line.split()) for line in html.split("<")]

    def apply(self, update):
        """Do with an update what live.js does."""
        for name, html in update.get("fragments", {}).items():
            if element := self.css_first(f"#{name}"):
                element.replace_with(LexborHTMLParser(html).css_first("body > *"))
        if arrived := update.get("entries"):
            entries = {int(each.id.split("-")[1]): each.html for each in self.css("#feed > *")}
            entries |= {int(seq): html for seq, html in arrived.items()}
            newest = sorted(entries, reverse=True)[:FEED_LENGTH]
            self.css_first("#feed").inner_html = "".join(entries[seq] for seq in newest)
        return self


class Tab:
    """A page that someone keeps open. It has no `screen` while they may not see it."""

    def __init__(self, name, client, url):
        self.name, self.client, self.url = name, client, url
        self.sent = {"fragments": {}, "entries": {}}
        self.reload()

    def reload(self):
        response = self.client.get(self.url, follow=True)
        assert response.status_code in (200, 403, 404)
        self.screen = Screen(response.text) if response.status_code == 200 else None

    def news(self):
        """The update that waits. A page that is turned away loads itself again, as if stale."""
        if self.screen is None:
            return {"stale": True}
        response = self.client.get(f"{self.screen.stream}&once=1&after={self.screen.cursor}")
        return {"stale": True} if response.status_code == 404 else response.json()

    def watcher(self):
        """What its stream would hand to the hub."""
        scope = {WATCHER_KEY: []}
        if self.screen:
            url = f"{self.screen.stream}&after={self.screen.cursor}"
            self.client.get(url, **{"asgi.scope": scope})
        return next(iter(scope[WATCHER_KEY]), None)

    def compare(self, update):
        """Take the update, and see that a reload shows the same."""
        live, update = self.screen, whole(update, self.sent)
        self.reload()
        if not update.get("stale"):
            assert self.screen, f"{self.name} is still updated, though a reload is turned away"
            updated, reloaded = live.apply(update).shape, self.screen.shape
            assert updated == reloaded, f"{self.name}, updated live, differs from a reload"
