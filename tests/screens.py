"""A live page without a browser. Lexbor parses as browsers do, and fast enough for a monkey."""

from selectolax.lexbor import LexborHTMLParser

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
        return self.css_first("#screen > [data-tab]").html.replace("<", "\n<").split("\n")

    def apply(self, update):
        """Do with an update what live.js does."""
        for name, html in update.get("fragments", {}).items():
            if element := self.css_first(f"#{name}"):
                element.replace_with(LexborHTMLParser(html).css_first("body > *"))
        entries = {int(each.id.split("-")[1]): each.html for each in self.css("#feed > *")}
        entries |= {int(seq): html for seq, html in update.get("entries", {}).items()}
        newest = sorted(entries, reverse=True)[:FEED_LENGTH]
        self.css_first("#feed").inner_html = "".join(entries[seq] for seq in newest)
        return self
