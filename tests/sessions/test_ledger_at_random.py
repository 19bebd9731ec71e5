"""Whatever a GM does to the ledger, every view of it agrees with the awards."""

import csv
from collections import Counter
from io import StringIO
from random import Random

import pytest

from campaigns.games import FREEDOM, GRIMWILD
from characters.models import Award, Nomination
from rules.grimwild.advancement import level, xp_for_level
from sessions.models import GameSession
from tests.cast import Cast, soup, words
from tests.checking import states

STEPS = 40


class Keeper:
    """A GM who does anything. What they try may be refused."""

    def __init__(self, cast, seed):
        self.cast, self.gm, self.chance = cast, cast.gm, Random(seed)
        self.people = [cast.ada, cast.ben, cast.player("Cleo", "Tam")]
        self.pcs = [person.pc for person in self.people]
        self.first = cast.campaign.seq
        self.done = Counter()

    def step(self):
        steps = [self.play, self.award, self.correct, self.undo] * 2
        steps += [self.withdraw, self.attend, self.credit, self.bring, self.remove]
        steps += [self.nominate, self.spend]
        step, before = self.chance.choice(steps), self.cast.campaign.seq
        step()
        self.done[step.__name__] += self.cast.campaign.seq > before

    def tries(self, route, *args, by=None, **fields):
        status = (by or self.gm).post(route, *args, **fields).status_code
        assert status in (200, 204, 404, 409, 422)
        return status == 204

    def some(self):
        return [pc for pc in self.pcs if self.chance.random() < 0.6]

    def pc(self):
        return self.chance.choice(self.pcs)

    def number(self):
        return self.chance.randint(0, self.cast.campaign.session_number)

    def any(self, model):
        return self.chance.choice([row.pk for row in model.of(self.cast.campaign)] or [0])

    def play(self):
        if self.cast.campaign.session_open:
            self.tries("end-session", present=self.some(), bonus=self.some())
        elif self.chance.random() < 0.4:
            self.tries("start-session", number=self.cast.campaign.session_number + 2)
        else:
            self.tries("record-session", at="2030-01-02", present=self.some(), bonus=self.pc())

    def award(self):
        when = self.chance.choice([{"session_number": self.number()}, {"at": "2030-02-03"}])
        self.tries("award-xp", characters=self.some(), amount=self.chance.randint(-2, 4), **when)

    def correct(self):
        number, pc, value = self.number(), self.pc(), self.chance.randint(-1, 3)
        if self.tries("correct-xp", number, pc, value=value):
            assert self.cells()[number, pc] == value

    def withdraw(self):
        self.tries("withdraw-xp", self.any(Award))

    def attend(self):
        self.tries("attendance", self.any(GameSession), present=self.some())

    def credit(self):
        self.tries("credit-session", self.any(GameSession), self.pc())

    def remove(self):
        self.tries("remove-session", self.any(GameSession))

    def nominate(self):
        self.tries("nominate", by=self.cast.ada, character=self.cast.ben.pc, reason="The bridge")
        self.tries("grant-nomination", self.any(Nomination))

    def spend(self):
        self.tries("spend-xp", self.pc(), amount=self.chance.randint(1, 3), reason="A Project")

    def bring(self):
        number, figures = max(1, self.number()), [self.chance.randint(0, 3) for _ in self.pcs]
        if self.imports(f"Session,Wren,Osk,Tam\n{number},{','.join(map(str, figures))}"):
            assert [self.cells()[number, pc] for pc in self.pcs] == figures

    def imports(self, cells):
        preview = self.gm.post("import-xp", cells=cells)
        return preview.status_code == 200 and self.tries(
            "import-xp", cells=cells, seen=preview.context["form"].digest
        )

    def undo(self):
        last = self.cast.campaign.seq
        if last > self.first:
            self.tries("undo", self.chance.randint(max(self.first + 1, last - 4), last))

    def numbers(self):
        played = GameSession.of(self.cast.campaign).filter(number__isnull=False)
        return sorted(played.values_list("number", flat=True))

    def cells(self):
        """The plain sums, which owe nothing to how the ledger reads its awards."""
        cells, numbers = Counter(), self.numbers()
        for award in Award.of(self.cast.campaign):
            row = award.session_number if award.session_number in numbers else None
            cells[row, award.character_id] += award.amount
        return cells

    def check(self):
        cells, numbers = self.cells(), self.numbers()
        totals = [sum(xp for (_, of), xp in cells.items() if of == pc) for pc in self.pcs]
        wanted = [[cells[row, pc] for pc in self.pcs] for row in (*numbers, None)]
        assert min(totals) >= 0
        assert [person.character.xp for person in self.people] == totals

        page = self.cast.ada.sees("ledger")
        assert [words(each).split()[2] for each in page.select(".total")] == [*map(str, totals)]
        rows = page.select("tr[id^=session-]")[::-1] + page.select("#outside-sessions")
        grid = [[words(td.find("b", recursive=False) or "0") for td in tr("td")] for tr in rows]
        assert self.whole(grid, len(wanted)) == wanted

        sheet = list(csv.reader(StringIO(self.gm.get("ledger-csv").content.decode("utf-8-sig"))))
        assert self.whole([line[3:] for line in sheet[1:]], len(wanted)) == wanted

        ends = [int(words(each).split()[-1]) for each in page.select(".chart figcaption")]
        assert ends == (totals if len(numbers) > 1 else [])

        if self.cast.campaign.game is GRIMWILD:
            for head, xp in zip(page.select(".totals th")[1:], totals, strict=True):
                assert level(xp) == 7 or len(head.select(".filled")) == xp - xp_for_level(level(xp))
        self.check_boxes(self.pc(), totals)

    def whole(self, rows, length):
        """An empty row for what is outside the sessions is left out."""
        return [[*map(int, row)] for row in rows] + [[0, 0, 0]] * (length - len(rows))

    def check_boxes(self, pc, totals):
        xp = totals[self.pcs.index(pc)]
        filled = soup(self.gm.get("xp-history", pc, **{"from": 0, "to": xp}).text).select(".chosen")
        assert bool(filled) == bool(xp)
        assert not any(line.find("span", string="Withdrawn") for line in filled)
        assert not self.gm.sees("xp-history", pc, **{"from": xp, "to": xp + 9}).select(".chosen")

    def check_round_trip(self):
        before, ours = states(self.cast.campaign), self.gm.get("ledger-csv").text
        if len(ours.splitlines()) > 1:
            assert self.imports(ours)
            assert states(self.cast.campaign) == before


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.journey) for n in range(2, 7))]
)
@pytest.mark.parametrize("game", [GRIMWILD, FREEDOM], ids=lambda game: game.key)
def test_every_view_agrees_with_the_awards_and_our_csv_changes_nothing(db, game, seed):
    keeper = Keeper(Cast(game), f"{game.key}{seed}")
    for count in range(1, STEPS + 1):
        keeper.step()
        keeper.check()
        if count % 5 == 0:
            keeper.check_round_trip()
    assert len(+keeper.done) >= 6
