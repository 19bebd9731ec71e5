"""A player who uses only what their Play tab draws, sending what htmx would send."""

import json
from urllib.parse import parse_qsl, urlsplit

from tests.cast import HTMX, loaded_dice, soup, words

SEVERAL = ("options", "ticked", "words")


def _values(scope):
    inputs = scope.select(
        "input[checked], input[type=hidden], input[type=text], input[type=number]"
    )
    values = [(each["name"], each.get("value", "")) for each in inputs]
    return values + [
        (each.find_parent("select")["name"], each["value"]) for each in scope.select("[selected]")
    ]


def _name(button):
    return button.get("aria-label") or words(button)


class Hand:
    def __init__(self, person):
        self.person, self.tray, self.ticked = person, None, []

    @property
    def play(self):
        return self.person.sees().select_one("[data-pane=play]")

    def buttons(self, within="*"):
        return [_name(each) for each in self.play.select(f"{within} button:not([disabled])")]

    def tick(self, label):
        """A box of the open tray, or else of the next roll."""
        scope = self.tray or self.play.select_one(".aim")
        [box, *_] = [each.input for each in scope.select("label") if label in words(each)]
        self.ticked.append((box["name"], box.get("value", "on")))
        return self

    def fill(self, name, value):
        assert self.tray.select(f"[name={name}]")
        self.ticked.append((name, value))
        return self

    def tap(self, name, *faces):
        scope = self.tray or self.play
        found = [each for each in scope.select("button") if _name(each).startswith(name)]
        assert found, f"{name} is not among {[_name(each) for each in scope.select('button')]}"
        button = found[0]
        assert not button.has_attr("disabled"), words(button)
        sent = self._sent(scope, button)
        loaded_dice.faces[:] = faces
        client, self.tray, self.ticked = self.person.client, None, []
        if url := button.get("hx-get"):
            query = dict(parse_qsl(urlsplit(url).query)) | sent
            response = client.get(urlsplit(url).path, query, headers=HTMX)
            assert response.status_code == 200, words(response.text)
            self.tray = soup(response.text).form
        else:
            response = client.post(button.get("hx-post") or scope["hx-post"], sent, headers=HTMX)
            assert response.status_code == 204, words(response.text)
        assert not loaded_dice.faces, "some of the loaded dice were never rolled"
        return self

    def _sent(self, scope, button):
        aim = scope.select_one(".aim") if button.get("hx-include") == ".aim" else None
        pairs = [*(_values(self.tray or aim) if self.tray or aim else ()), *self.ticked]
        if button.get("name"):
            pairs.append((button["name"], button["value"]))
        several = {key: [value for name, value in pairs if name == key] for key in SEVERAL}
        sent = dict(pairs) | {key: values for key, values in several.items() if values}
        return sent | json.loads(button.get("hx-vals", "{}"))
