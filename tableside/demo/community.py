"""The Lantern Fair: the Community Edition, with its new paths at level 2 in their first session."""

from campaigns.models import Campaign
from characters.grimwild import building, damage, story
from rules.grimwild.challenges import PoolKind
from rules.grimwild.rolls import Request
from rules.grimwild.terms import Harm, Stakes, Stat
from sessions.cycle import actions as cycle
from sessions.grimwild import pools, rolling
from tableside.demo.cast import GM, PLAYERS, Cast
from tableside.demo.grimwild import Hero, build

HEROES = (
    Hero(
        "Isaude Flint",
        "swashbuckler",
        (2, 3, 1, 2),
        ("lucky", "crowd-favorite"),
        ("Mariner", "Rope dancer"),
        "rash confident quiet",
        "thrills renown harmony",
        ("a hat with a history", "chalk on both hands", "bows to dogs"),
        "Build a Reputation",
        {},
    ),
    Hero(
        "Goody Marl",
        "witch",
        (1, 2, 2, 3),
        ("evil-eye", "salt-of-the-earth"),
        ("Healer", "Fortune teller"),
        "stubborn caring gentle",
        "justice wisdom glory",
        ("a shawl full of pins", "smells of vinegar", "knows your mother"),
        "Keep a Secret",
        {"words-of-power": "knot / salt / moon / hush / door / crow / sour / hearth"},
    ),
    Hero(
        "Pell Oriel",
        "summoner",
        (1, 2, 3, 2),
        ("fierce-protector", "binding-word"),
        ("Sage", "Menagerie keeper"),
        "curious gentle brave",
        "knowledge belonging power",
        ("singed cuffs", "talks over one shoulder", "sugar lumps in every pocket"),
        "Take Charge",
        {"aspects": "winged / burning"},
    ),
    Hero(
        "Dorrit Vane",
        "adventurer",
        (3, 2, 2, 1),
        ("bulwark", "mighty", "teamwork", "keen-senses"),
        ("Warrior", "Tent rigger"),
        "protective honest rash",
        "honor love wealth",
        ("a mallet called Patience", "a sunburnt neck", "whistles one tune"),
        "Find Belonging",
        {},
    ),
)


def play(cast: Cast) -> Campaign:
    cast.weeks_ago(1)
    cast.gather("The Lantern Fair", starting_level=2)
    pcs = {}
    for player, hero in zip(PLAYERS, HEROES, strict=True):
        pcs[player] = build(cast, player, hero, ("crowds", "the road", "who pays late"))
        for talent in hero.talents[1:]:
            building.take_talent(cast(player), pcs[player], talent)
    for player, pc in pcs.items():
        for other in pcs.values():
            if other != pc:
                story.set_bond(cast(player), pc, other)
    cast.write(
        GM,
        Campaign,
        cast.campaign.pk,
        pitch="A travelling fair, and a lantern that has been lit since before the first town.",
        concept__first="Merchants",
        concept__second="Scoundrels",
        concept__rejected="Scholars",
        arcs=[{"text": "Finish the Mission"}],
    )
    building.gain_arcana(
        cast("Cleo"),
        pcs["Cleo"],
        name="The usher’s lamp",
        tier="major",
        function="reveal",
        touchstones="amber, smoke",
        powered=True,
    )
    building.gain_arcana(cast("Ben"), pcs["Ben"], name="Cold tea", kind="potion", tier="trivial")
    cast.weeks_ago(0)
    _tonight(cast, pcs)
    return cast.done()


def _tonight(cast: Cast, pcs: dict[str, int]) -> None:
    cycle.start_session(cast(), title="Fire in the Big Top")
    pools.add_pool(cast(), "2d+4d Get the crowd out")
    pools.add_pool(cast(), "4d The king pole gives", PoolKind.TIMER)
    story.spend_story(cast("Ben"), pcs["Ben"], "The rain barrels were filled this morning.")
    for _ in range(2):
        damage.deal_harm(cast(), pcs["Dev"], Harm.BLOODIED)
    rolling.roll(
        cast("Ada", 5, 3, 1, 7),
        pcs["Ada"],
        Request(
            stat=Stat.AGILITY,
            difficulty=1,
            panache=1,
            stakes=Stakes.HIGH,
            note="Along the burning guy rope",
        ),
    )
