"""Random play with undos, in both games. Nothing comes from nowhere, and nothing owed is lost.

The checks read the log's standing entries and the pure rules, and nothing of how undo works.
"""

import json
import random
from collections import Counter

import pytest

from campaigns.games import FREEDOM, GRIMWILD
from campaigns.log.differences import value_at
from campaigns.models import Change, Kind
from rules.freedom import stress
from rules.freedom.settings import Settings
from rules.freedom.sheet import Ability
from rules.freedom.sheet import Sheet as FreedomSheet
from rules.grimwild import aftermath, wards
from rules.grimwild.terms import Harm, Stat
from sessions.grimwild.prompts import WHOLE_MOVE, half_moves_left
from sessions.models import Call, Pool, Roll, Threat
from tests.cast import Cast, loaded_dice, newest, soup
from tests.checking import rolled_back, rows, standing, states

STEPS = 70
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.journey) for seed in range(1, 8))]
COUNTED = ("momentum", "tension", "suspense", "spark", "story", "damage", "unplaced_stress", "dice")


class Table:
    """It tries whatever play allows. What the rules refuse changes nothing, and is passed over."""

    def __init__(self, game, seed, leaves):
        self.chance, self.leaves = random.Random(seed), leaves
        self.cast = Cast(game, momentum_on=True)
        self.gm, self.players = self.cast.gm, [self.cast.ada, self.cast.ben]
        self.set_up()
        self.start, self.since = states(self.cast.campaign), self.cast.campaign.seq
        self.done, self.hits = Counter(), {}

    def one(self, choices):
        return self.chance.choice(list(choices))

    def tries(self, person, route, *args, **data):
        response = person.post(route, *args, **data)
        loaded_dice.faces.clear()
        assert response.status_code in (204, 403, 404, 409, 422), response.text
        self.done[route] += response.status_code == 204
        return response

    def entries(self):
        return self.cast.campaign.entries.filter(seq__gt=self.since, undone_by=None).order_by("seq")

    def cards(self, *kinds):
        return list(Roll.of(self.cast.campaign).filter(card__in=kinds))

    def step(self):
        player, other = self.chance.sample(self.players, 2)
        if self.chance.random() < 0.3 and (entries := self.shown()):
            # Lately, or part of a beat that may be long over.
            among = self.one([entries[-10:], [each for each in entries if each.cause] or entries])
            self.undo(self.one([self.gm, self.gm, self.gm, player]), self.one(among))
        elif self.chance.random() < 0.25 and (owed := list(self.owed())):
            route, *args, data = self.one(owed)
            self.gm.does(route, *args, **data)
        elif self.chance.random() < 0.15:
            self.pass_momentum(player, other)
        else:
            self.play(player, other)

    def shown(self):
        return [each for each in self.entries() if each.payload["wording"]]

    def pass_momentum(self, player, other):
        if self.chance.random() < 0.5:
            self.tries(player, "support", player.seat.pk, to=other.seat.pk, in_reach=True)
        else:
            self.tries(player, "spend-momentum", player.seat.pk)

    def undo(self, person, entry):
        """If later play is in the way, take one of the ways on that the refusal offers."""
        refusal = soup(self.tries(person, "undo", entry.seq).text)
        ways = [json.loads(button["hx-vals"]) for button in refusal.select("button")]
        if ways := [way for way in ways if "rest" in way and self.leaves] or [
            way for way in ways if "along" in way
        ]:
            person.does("undo", entry.seq, **ways[0])
            self.done["a way on"] += 1

    def check(self):
        campaign = self.cast.campaign
        now = states(campaign)
        for row in rows(campaign):
            for path in counters(now[row.label(), row.pk]):
                value = value_at(now[row.label(), row.pk], path)
                assert not (bounds := row.bounds(path)) or bounds.clamp(value) == value, (row, path)
        # A field that the GM has left is out of step on purpose, until all is undone.
        if not self.leaves:
            self.check_sums(now)
            self.check_sheets()
        if campaign.entries.latest("seq").kind == Kind.UNDO:
            for route, *args, data in self.owed():
                with rolled_back():
                    self.gm.does(route, *args, **data)

    def check_sums(self, now):
        """Each counter is what the standing play made it, and that play never overdrew it."""
        held = {
            (*key, name): state[name]
            for key, state in self.start.items()
            for name in COUNTED
            if name in state
        }
        play = self.entries().exclude(kind=Kind.UNDO)
        # What was put back may be paid for by play that came after it.
        put_back = self.cast.campaign.entries.filter(kind=Kind.UNDO).exclude(undone_by=None)
        in_order = not put_back.exists()
        for change in Change.objects.filter(entry__in=play, path__in=COUNTED):
            if (spot := (change.model, change.row, change.path)) in held:
                held[spot] += change.after - change.before
                assert held[spot] >= 0 or not in_order, spot
        assert held == {spot: now[spot[:2]][spot[2]] for spot in held}

    def undo_everything(self):
        """Newest first, which nothing can be in the way of."""
        while entry := self.entries().exclude(kind=Kind.UNDO).last():
            self.gm.does("undo", entry.seq)
        assert standing(states(self.cast.campaign)) == standing(self.start)


def counters(value, path=()):
    if type(value) is int:
        yield path
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from counters(each, (*path, key))
    elif isinstance(value, list):
        for each in value:
            if isinstance(each, dict) and "id" in each:
                yield from counters(each, (*path, each["id"]))


class Grimwild(Table):
    def set_up(self):
        self.cast.ada.given("bulwark")
        self.cast.ben.given("iron-will")
        self.gm.does("add-pool", text="20d | Troll")
        self.troll = newest(Pool).pk

    def play(self, player, other):
        gm, pc, one = self.gm, player.pc, self.one
        card = one([*self.cards("roll")[-3:], None]) or Roll(pk=10**6)
        hit = one([*Harm, *Harm, Stat.BRAWN, Stat.WITS, "vex"])
        blow = one(wards.waiting(player.sheet) or [None])
        ward = player.sheet.talents[0].key
        offers = ["momentum", "tension", "point", "extra", "bonus-greater", "bonus-setup", "dying"]
        if blow and self.chance.random() < 0.6:
            self.tries(player, *one([("ward", pc, blow.id, ward), ("take-blow", pc, blow.id)]))
        elif wards.owes_dropped_roll(player.sheet):
            self.tries(player, "roll", pc, kind="dropped")
        elif self.chance.random() < 0.3:
            asked = {"spark": one([0, player.sheet.spark]), "pool": one(["", self.troll])}
            faces = one([[6] * 40, [], []])  # some criticals, for their bonuses
            self.tries(player, "roll", pc, stat=one(Stat), difficulty=1, rolls=faces, **asked)
        elif card.card and self.chance.random() < 0.6:
            one(
                [
                    lambda: [self.tries(gm, "take-offer", card.pk, key) for key in offers],
                    lambda: self.tries(gm, "reroll", card.pk, index=0, aspect="traits/first"),
                    lambda: self.tries(gm, "keep", card.pk),
                    lambda: self.tries(gm, "bank-suspense", card.pk),
                    lambda: self.tries(gm, "answer-damage", card.pk, to=pc, hit=hit),
                ]
            )()
        else:
            self.tries(
                gm,
                *one(
                    [
                        ("make-move", "buildup"),
                        ("make-move", "counter"),
                        ("take-spark", pc),
                        ("less", "character", pc, "spark"),
                        ("spend-story", pc),
                        ("harm", pc, one(Harm)),
                        ("harm", pc, one(Harm)),
                        ("mark", pc, "brawn"),
                        (one(["rest", "end-scene", "downtime"]),),
                    ]
                ),
            )

    def check_sheets(self):
        for sheet in (player.sheet for player in self.players):
            assert sheet.dropped or not (sheet.stays_down or sheet.rolled_for_drop)
            assert not sheet.dropped or sheet.bloodied or sheet.rattled

    def owed(self):
        for player in self.players:
            for blow in wards.waiting(player.sheet):
                yield "take-blow", player.pc, blow.id, {}
        for row in self.cards("roll"):
            if offers := aftermath.consequences(row.record):
                yield "take-offer", row.pk, offers[-1].key, {}
            if half_moves_left(row):
                yield "answer-damage", row.pk, {"to": row.character_id, "hit": "vex"}
            if half_moves_left(row) >= WHOLE_MOVE and aftermath.prompts_move(row.record):
                yield "bank-suspense", row.pk, {}


class Freedom(Table):
    def set_up(self):
        self.gm.does("add-threat", name="Golem", hp=30)
        self.golem = newest(Threat).pk
        self.gm.does("reveal", "threat", self.golem)

    def play(self, player, other):
        gm, pc, one = self.gm, player.pc, self.one
        card = one([*self.cards("check")[-3:], None])
        options = self.chance.sample(["momentum", "tension", "point", "extra"], 4)
        call = Call.of(self.cast.campaign).filter(character=pc).first()
        if player.sheet.unplaced_stress and self.chance.random() < 0.7:
            self.tries(player, "place-stress", pc, one(Ability))
        elif call:
            self.tries(player, "check", pc, call=call.pk, **call.record.values)
        elif self.chance.random() < 0.3:
            aim = one([{}, {"kind": "attack", "victim": f"threat-{self.golem}"}])
            self.tries(player, "check", pc, ability="fight", rolls=[one([2, 8, 14, 20])], **aim)
        elif card and self.chance.random() < 0.5:
            one(
                [
                    lambda: [self.tries(gm, "pick-option", card.pk, key) for key in options],
                    lambda: self.tries(gm, "reroll-check", card.pk, index=0, aspect="aspect-bold"),
                    lambda: self.tries(gm, "deal-damage", card.pk, amount=one([3, 11])),
                    lambda: self.tries(gm, "keep", card.pk),
                ]
            )()
        elif self.chance.random() < 0.8:
            amount, heals = one([2, 4, 5]), self.chance.random() < 0.3
            seq = gm.does("hurt", pc, amount=amount, heals=heals)
            self.hits[seq] = pc, -amount if heals else amount
        else:
            self.tries(
                gm, *one([("less", "campaign", self.cast.campaign.pk, "tension"), ("long-rest",)])
            )

    def check_sheets(self):
        """Dealing the standing hits afresh comes to the same Damage and Stress."""
        for player in self.players:
            fresh, sheet = FreedomSheet(), player.sheet
            for entry in self.entries():
                pc, amount = self.hits.get(entry.seq, (None, 0))
                if pc == player.pc and amount > 0:
                    stress.take_damage(fresh, amount, Settings())
                elif pc == player.pc:
                    stress.heal(fresh, -amount)
                elif (
                    entry.changes.filter(row=player.pc, path="damage")
                    and entry.action == "long_rest"
                ):
                    fresh.damage = 0
            assert (sheet.damage, sheet.stress + sheet.unplaced_stress) == (
                fresh.damage,
                fresh.unplaced_stress,
            )

    def owed(self):
        for row in self.cards("check"):
            if row.record.hits and row.record.damage is None and not row.character.sheet.overcome:
                yield "deal-damage", row.pk, {"amount": 1}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("game", "kind"), [(GRIMWILD, Grimwild), (FREEDOM, Freedom)], ids=["grimwild", "freedom"]
)
def test_random_play_with_undos_conserves(db, game, kind, seed):
    table = kind(game, seed, leaves=seed % 2)
    for _ in range(STEPS):
        before = table.cast.campaign.seq
        table.step()
        if table.cast.campaign.seq > before:
            table.check()
    assert table.done["undo"] > 3
    table.undo_everything()
