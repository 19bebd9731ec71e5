"""The worked examples, against the rules alone."""

import pytest

from rules import Refusal, momentum
from rules.freedom import checks, paying, resting, stress
from rules.freedom.checks import Declaration, Roller
from rules.freedom.parts import Resource, Tag
from rules.freedom.settings import Settings
from rules.freedom.sheet import Ability, Feature, Sheet
from rules.freedom.story import Participant, Scene, SceneType
from rules.freedom.threats import Threat
from rules.momentum import Currency, Points
from tests.dice import ScriptedDice

ASPECTS = [Tag(id=key, name=key) for key in "abc"]

# Who and what | net Advantage, Aspects before | faces | bonus, DC | M T S | total, degree | offered | picked | M T S
EXAMPLES = """
skill        | 0 0  | 11       | 3 15 | 1 0 0  | 14 fail      |                       |          | 1 0 0
skill        | 0 0  | 12       | 3 15 | 1 0 0  | 15 partial   | tension stress story  | tension  | 1 1 0
skill        | 0 0  | 12       | 3 15 | 1 0 0  | 15 partial   | tension stress story  | stress   | 1 0 1
skill        | 0 0  | 17       | 2 10 | 1 0 0  | 19 partial   | tension stress story  | story    | 1 0 0
skill        | 0 0  | 18       | 2 10 | 1 0 0  | 20 fantastic | momentum story        | momentum | 2 0 0
skill        | 0 0  | 19       | 3 10 | 1 0 2  | 22 fantastic | momentum relief story | relief   | 1 0 1
skill        | 0 0  | 18       | 2 10 | 3 0 0  | 20 fantastic | story                 | story    | 3 0 0
skill        | 0 0  | 20       | 0 25 | 1 0 0  | 20 critical  | momentum story        | momentum | 3 0 0
skill        | 0 0  | 20       | 1 15 | 2 0 1  | 21 critical  | relief story          | relief   | 3 0 0
skill        | 0 0  | 20       | 1 15 | 3 0 0  | 21 critical  | story                 | story    | 3 0 0
skill        | 0 0  | 1        | 4 5  | 1 99 0 | 5 partial    | tension stress story  | tension  | 1 100 0
skill        | 1 0  | 6 14     | 1 15 | 1 0 0  | 15 partial   | tension stress story  | story    | 1 0 0
skill        | -1 0 | 20 4     | 3 10 | 1 0 0  | 7 fail       |                       |          | 1 0 0
skill        | -1 0 | 20 20    | 0 15 | 0 0 0  | 20 critical  | momentum story        | story    | 1 0 0
skill        | 0 1  | 5 16     | 2 15 | 1 0 0  | 18 partial   | tension stress story  | tension  | 0 1 0
skill        | 0 2  | 3 8 19   | 1 10 | 2 0 0  | 20 fantastic | momentum story        | momentum | 1 0 0
skill        | -1 1 | 9        | 2 15 | 1 0 0  | 11 fail      |                       |          | 0 0 0
skill        | 0 1  | 20 7     | 2 15 | 3 0 0  | 22 critical  | story                 | story    | 3 0 0
skill        | 0 0  | 4>15     | 2 15 | 1 0 0  | 17 partial   | tension stress story  | tension  | 0 1 0
skill        | 0 0  | 13>2     | 2 15 | 1 0 0  | 4 fail       |                       |          | 0 0 0
skill        | 0 0  | 12>20    | 3 15 | 1 0 0  | 23 critical  | momentum story        | momentum | 2 0 0
skill        | -1 0 | 12 3>18  | 3 15 | 1 0 0  | 15 partial   | tension stress story  | story    | 0 0 0
skill        | 1 0  | 14>5 9   | 1 10 | 2 0 0  | 10 partial   | tension stress story  | stress   | 1 0 1
skill        | 0 1  | 2>6>19 4 | 2 10 | 3 0 0  | 21 fantastic | momentum story        | momentum | 1 0 0
attack       | 0 0  | 8        | 3 12 | 1 0 0  | 11 fail      |                       |          | 1 0 0
attack       | 0 0  | 9        | 3 12 | 1 0 0  | 12 partial   | story                 | story    | 1 0 0
attack       | 0 0  | 19       | 3 12 | 1 0 0  | 22 fantastic | story                 | story    | 1 0 0
attack       | 0 0  | 20       | 3 12 | 1 0 0  | 23 critical  | point extra           | point    | 2 0 0
attack       | 0 0  | 20       | 3 12 | 3 0 0  | 23 critical  | point extra           | extra    | 3 0 0
attack extra | 0 0  | 20       | 3 12 | 1 0 0  | 23 critical  | point extra           | extra    | 1 0 0
effect       | 0 0  | 18       | 3 10 | 1 0 0  | 21 success   |                       |          | 1 0 0
luck         | 0 0  | 20       | 0 10 | 1 0 0  | 20 fantastic |                       |          | 1 0 0
skill gm     | 0 0  | 12       | 3 15 | 1 2 0  | 15 partial   | story                 | story    | 1 2 0
skill gm     | 0 0  | 19       | 3 10 | 1 2 0  | 22 fantastic | story                 | story    | 1 2 0
skill gm     | 0 0  | 20       | 3 15 | 1 2 0  | 23 critical  | story                 | story    | 1 3 0
attack gm    | 0 1  | 7 20     | 4 15 | 1 1 0  | 24 critical  | point extra           | point    | 1 1 0
attack gm    | 0 0  | 20       | 4 15 | 1 0 0  | 24 critical  | point extra           | extra    | 1 0 0
""".strip().splitlines()


def pc(held=1, **settings):
    return Roller(
        Sheet(aspects=ASPECTS), Points(held), Points(0, Currency.TENSION), Settings(**settings)
    )


def check(roller, *faces, **declared):
    roller.dice = ScriptedDice(*faces)
    return checks.roll(roller, Declaration(**{"ability": "fight", **declared}))


def reroll(roller, rolled, face, aspect, die=0):
    roller.dice = ScriptedDice(face)
    checks.reroll(roller, rolled, die, f"aspect-{aspect}")


def offered(roller, rolled):
    return [offer.key for offer in checks.offers(roller, rolled) if not offer.barred]


@pytest.mark.parametrize("line", EXAMPLES, ids=lambda line: " ".join(line.split()))
def test_a_checks_degree_decides_its_options_and_what_they_pay(line):
    (kind, *who), edge, faces, numbers, before, result, options, picked, after = (
        part.split() for part in line.split("|")
    )
    (net, bought), (bonus, dc), (held, tension, stressed) = (
        map(int, part) for part in (edge, numbers, before)
    )
    roller = pc(held)
    sheet, purse, roller.tension.points = roller.sheet, roller.purse, tension
    sheet.abilities.fight.base, sheet.abilities.flair.stress = bonus, stressed
    if "gm" in who:
        roller.sheet, roller.purse = Threat(bonus=bonus, aspects=ASPECTS), roller.tension
    dice, unused = [[int(face) for face in die.split(">")] for die in faces], list("abc")
    rolled = check(
        roller,
        *(die[0] for die in dice),
        kind=kind,
        dc=dc,
        advantages=max(net, 0),
        disadvantages=max(-net, 0),
        aspects=[f"aspect-{unused.pop()}" for _ in range(bought)],
        extra="extra" in who,
    )
    for index, (_, *later) in enumerate(dice):
        for face in later:
            reroll(roller, rolled, face, unused.pop(), index)
    assert [str(rolled.total), rolled.degree] == result
    assert offered(roller, rolled) == options
    checks.lock(roller, rolled)
    assert offered(roller, rolled) == options
    for key in picked:
        checks.pick(roller, rolled, key, ability=Ability.FLAIR)
    assert [purse.points, roller.tension.points, sheet.stress] == list(map(int, after))
    assert (rolled.phase, checks.offers(roller, rolled)) == ("closed", [])


def test_an_empty_pool_pays_for_nothing():
    with pytest.raises(Refusal, match="there is 0 left"):
        reroll(roller := pc(0), check(roller, 5), 9, "a")


def test_an_aspect_works_once_a_check():
    rolled = check(roller := pc(3), 5, 6, aspects=["aspect-a"])
    with pytest.raises(Refusal, match="used on this roll already"):
        reroll(roller, rolled, 9, "a")
    assert roller.purse.points == 2


def test_a_locked_check_stays_as_it_is():
    checks.lock(roller := pc(2), rolled := check(roller, 12))
    with pytest.raises(Refusal, match="locked"):
        reroll(roller, rolled, 9, "a")
    assert roller.purse.points == 2


def test_support_funds_a_reroll():
    rolled = check(roller := pc(0), 2)
    momentum.support(giver := Points(2), roller.purse)
    reroll(roller, rolled, 9, "a")
    assert (giver.points, roller.purse.points, rolled.kept) == (1, 0, 9)


def test_support_is_refused_at_the_cap():
    with pytest.raises(Refusal, match="keep your point"):
        momentum.support(giver := Points(2), Points(3))
    assert giver.points == 2


def with_resource(resource, current, limit, **fields):
    return Sheet.model_validate(
        {"resources": {resource: {"current": current, "limit": limit}}, **fields}
    )


@pytest.mark.parametrize(
    ("held", "points", "cost", "after"),
    [(0, 1, 1, (0, 0)), (2, 2, 2, (1, 1))],
    ids=["instead", "with it"],
)
def test_points_pay_instead_of_a_resource_or_with_it(held, points, cost, after):
    sheet, purse = with_resource("drive", held, held), Points(points)
    paying.pay(sheet.resources, Resource.DRIVE, cost, purse, 1)
    assert (sheet.resources.drive.current, purse.points) == after


@pytest.mark.parametrize("points", [0, 1, 2])
def test_a_payment_that_falls_short_changes_nothing(points):
    sheet, purse = with_resource("mana", 1, 3), Points(1)
    with pytest.raises(Refusal):
        paying.pay(sheet.resources, Resource.MANA, 3, purse, points)
    assert (sheet.resources.mana.current, purse.points) == (1, 1)


def test_points_count_toward_a_castings_maximum():
    sheet, purse, spell = (
        with_resource("mana", 2, 2, level=3),
        Points(3),
        Feature(kind="spell", cost=1, max_cost=5),
    )
    with pytest.raises(Refusal, match="than your Level"):
        paying.use_feature(sheet, spell, 4, purse, 2)
    paying.use_feature(sheet, spell, 3, purse, 1)
    assert (sheet.resources.mana.current, purse.points) == (0, 2)


@pytest.mark.parametrize(
    ("hit", "setting", "to_place"), [(5, "per_point", 3), (5, "per_hit", 1), (2, "per_point", 0)]
)
def test_damage_overflows_into_stress(hit, setting, to_place):
    stress.take_damage(sheet := Sheet(damage=8), hit, Settings(overflow_stress=setting))
    assert (sheet.damage, sheet.unplaced_stress) == (10, to_place)


def test_stress_that_cant_fit_is_dropped():
    sheet = Sheet.model_validate(
        {"abilities": {each: {"base": int(each == "fight")} for each in Ability}}
    )
    stress.take(sheet, 2)
    stress.place(sheet, Ability.FIGHT)
    assert (sheet.stress, sheet.unplaced_stress, sheet.overcome) == (1, 0, True)


def test_one_short_rest_between_long_ones():
    sheet = with_resource("mana", 0, 2, damage=7)
    sheet.abilities.fight.stress = 2
    resting.short_rest(sheet)
    assert (sheet.damage, sheet.resources.mana.current, sheet.stress) == (0, 2, 2)
    with pytest.raises(Refusal, match="only once"):
        resting.short_rest(sheet)
    resting.long_rest(sheet)
    assert not sheet.short_rest_claimed


@pytest.mark.parametrize(
    ("settings", "face", "declared", "options"),
    [
        ({"critical_stacks": False}, 20, {}, ["story"]),
        ({"extra_attack_chains": False}, 20, {"kind": "attack", "extra": True}, ["point"]),
        ({"natural_one_fails": True}, 1, {"dc": 2}, []),
    ],
)
def test_a_setting_changes_the_options(settings, face, declared, options):
    roller = pc(**settings)
    assert offered(roller, check(roller, face, **declared)) == options


def test_a_reroll_can_keep_the_higher_face():
    reroll(roller := pc(reroll_keeps="higher"), rolled := check(roller, 13), 2, "a")
    assert (rolled.kept, rolled.dice[0].was) == (13, [2])


@pytest.mark.parametrize(
    ("face", "kind", "options"),
    [
        (9, "skill", ["gift", "story"]),
        (19, "skill", ["momentum", "story"]),
        (20, "attack", ["point"]),
    ],
)
def test_the_gms_checks_can_be_mirrored_or_kept_from_extra_attacks(face, kind, options):
    roller = pc(gm_check_points="mirrored", gm_extra_attack=False)
    roller.sheet, roller.purse = Threat(), roller.tension
    assert offered(roller, check(roller, face, kind=kind)) == options


def test_acted_flags_clear_after_both_phases():
    scene = Scene(type=SceneType.ACTION, participants=[Participant(acted=True)])
    scene.next_phase()
    assert (scene.round, scene.gm_phase, scene.participants[0].acted) == (1, True, True)
    scene.next_phase()
    assert (scene.round, scene.gm_phase, scene.participants[0].acted) == (2, False, False)
