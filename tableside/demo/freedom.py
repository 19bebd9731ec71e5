"""Night Train to Halcyon: Freedom Fantasies, in its second session."""

from campaigns.models import Campaign
from characters.freedom.actions import take_damage
from characters.models import Character
from characters.roster.actions import create_character
from characters.xp.nominating import nominate
from rules.freedom.checks import Declaration
from rules.freedom.degrees import Kind
from rules.freedom.sheet import Ability
from sessions.cycle import actions as cycle
from sessions.freedom import checking, hits, threats
from sessions.journal.actions import write_note
from sessions.models import GameSession, Note, Roll, Threat
from sessions.scenes import running
from tableside.demo import paintings
from tableside.demo.cast import GM, PLAYERS, Cast

CREW = (
    ("Juno Marsh", "Stowaway", (1, 3, 2, 1, 2), ("Nimble", "Reckless"), "Slip the grip", "stamina"),
    (
        "Professor Ives",
        "Inventor",
        (1, 2, 1, 3, 2),
        ("Brilliant", "Absent-minded"),
        "Spark coil",
        "mana",
    ),
    (
        "Countess Orla",
        "Exile",
        (1, 2, 3, 2, 1),
        ("Imperious", "Penniless"),
        "An old friend aboard",
        "favour",
    ),
    ("Big Tom", "Stoker", (3, 1, 1, 2, 2), ("Tireless", "Soft-hearted"), "Hold the door", "drive"),
)

TONIGHT = (
    (
        paintings.night_train,
        "On the roof of the mail car",
        "Sleet, sparks, and a tunnel mouth growing ahead. Something brass is climbing the ladder.",
        "The tunnel comes in round 3. Anyone still standing makes a Finesse Check.",
        "The Brass Conductor",
    ),
    (
        paintings.car_nine,
        "Car nine",
        "Every blind is drawn. The lamps burn blue, and the floor rises and falls like a chest.",
        "It wakes only for the punch of [[a black ticket]].",
        "The sleeper in car nine",
    ),
    (
        paintings.engine,
        "The engine",
        "There is no driver, and no coal. The firebox is full of letters.",
        "Each letter is addressed to a passenger. Let everyone find their own.",
        "The runaway boiler DC 15 HP 12",
    ),
)


def play(cast: Cast) -> Campaign:
    cast.weeks_ago(2)
    cast.gather("Night Train to Halcyon")
    cast.paint(Campaign, cast.campaign.pk, paintings.night_train)
    pcs = {}
    for at, (player, (name, role, bonuses, aspects, feature, resource)) in enumerate(
        zip(PLAYERS, CREW, strict=True)
    ):
        create_character(cast(player), name)
        pcs[player] = cast.newest(Character)
        numbers = {
            f"abilities__{ability}__base": bonus
            for ability, bonus in zip(Ability, bonuses, strict=True)
        }
        cast.write(
            player,
            Character,
            pcs[player],
            role=role,
            aspects=[{"name": aspect} for aspect in aspects],
            bonds=[{"target": CREW[at - 1][0], "feelings": "fond, exasperated"}],
            themes=[{"name": role}],
            features=[{"name": feature, "resource": resource, "cost": 1}],
            **numbers,
            **{f"resources__{resource}__limit": 3},
        )
    cast.write(
        GM,
        Campaign,
        cast.campaign.pk,
        questions=[{"text": "Did you risk something for a stranger?"}],
    )
    here = {player: pc for player, pc in pcs.items() if player != "Ben"}
    cycle.start_session(cast(), present=list(here.values()), title="All Aboard")
    for ability in Ability:
        for player, pc in here.items():
            checking.check_ability(cast(player), pc, ability)
    cycle.end_session(cast(), bonus=[pcs["Dev"]], reason="Uncoupling the dining car")
    cast.write_up(
        "[[The night mail]] left with no driver. Three passengers noticed, and went forward."
    )
    write_note(
        cast("Dev"),
        "The night mail",
        "place",
        "Twelve cars, or eleven since [[Big Tom]] uncoupled one in [[All Aboard]]. "
        "Nobody boards without [[a black ticket]], and nobody has seen [[the driver]].",
    )
    cast.paint(Note, cast.newest(Note), paintings.night_train)
    write_note(
        cast("Cleo"),
        "A black ticket",
        "thing",
        "Good for one journey on [[the night mail]]. [[Countess Orla]] has two.",
    )
    cast.write(GM, Note, cast.newest(Note), gm_text="[[The Brass Conductor]] wants it back.")
    cast.weeks_ago(0)
    _tonight(cast, pcs)
    return cast.done()


def _tonight(cast: Cast, pcs: dict[str, int]) -> None:
    cycle.start_session(cast(), title="The Long Tunnel")
    nominate(cast("Cleo"), pcs["Ada"], "Crossing the coupling in the dark")
    threats.add_threat(cast(), "The sleeper in car nine", dc=18, bonus=5, hp=30)
    threats.add_threat(cast(), "The Brass Conductor", dc=12, bonus=3, hp=20)
    conductor = cast.newest(Threat)
    cast.write(
        GM,
        Threat,
        conductor,
        aspects=[{"name": "Punctual"}],
        abilities=[
            {"name": "Tickets, please", "text": "Everyone must make a Flair Check.", "tension": 1}
        ],
    )
    roof, *_ = [cast.scene(cast.newest(GameSession), *scene) for scene in TONIGHT]
    cast.next_game("The End of the Line", "https://example.org/our-call")
    running.start_scene(cast(), roof)
    checking.make_check(
        cast("Ada", 9), pcs["Ada"], Declaration(ability=Ability.FINESSE, note="Across the coupling")
    )
    checking.pick_option(cast("Ada"), cast.newest(Roll), "tension")
    take_damage(cast(), pcs["Cleo"], 4)
    checking.make_check(
        cast("Dev", 14),
        pcs["Dev"],
        Declaration(kind=Kind.ATTACK, ability=Ability.FIGHT, dc=12),
        target_threat=conductor,
    )
    hits.deal_damage(cast("Dev"), cast.newest(Roll), 6)
