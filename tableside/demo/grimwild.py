"""The Drowned Bell: Grimwild with Momentum, four sessions in and a fifth under way."""

from typing import Any, NamedTuple

from campaigns.actions.editing import set_hidden
from campaigns.models import Campaign
from characters.grimwild import building, damage, story
from characters.models import Character
from characters.roster.actions import create_character
from characters.xp.nominating import nominate
from rules.grimwild.challenges import PoolKind
from rules.grimwild.rolls import Request
from rules.grimwild.terms import Harm, Stat
from sessions.cycle import actions as cycle
from sessions.grimwild import moves, party, pools, prep, recap, rolling
from sessions.handouts import actions as handouts
from sessions.journal.actions import write_note
from sessions.models import GameSession, Note, Pool, Prep, Roll
from sessions.rolls import actions as rolls
from sessions.scenes import running
from sessions.story import actions as story_of
from tableside.demo import paintings
from tableside.demo.cast import GM, PLAYERS, Cast


class Hero(NamedTuple):
    name: str
    path: str
    stats: tuple[int, int, int, int]
    talents: tuple[str, ...]
    backgrounds: tuple[str, str]
    traits: str
    desires: str
    features: tuple[str, str, str]
    arc: str
    choices: dict[str, str]


HEROES = dict(
    zip(
        PLAYERS,
        (
            Hero(
                "Wren Ashdown",
                "ranger",
                (2, 3, 2, 1),
                ("sharpshooter", "keen-senses", "scout-ahead"),
                ("Commoner", "Fen guide"),
                "quiet protective rash",
                "belonging harmony renown",
                ("a heron-feather cloak", "mud to the knees", "never blinks first"),
                "Escape My Past",
                {},
            ),
            Hero(
                "Brother Osk",
                "cleric",
                (2, 1, 2, 3),
                ("healer", "iron-will", "sermons"),
                ("Clergy", "Bell-ringer"),
                "caring stubborn quiet",
                "wisdom justice wealth",
                ("a voice like a drum", "rope-burned palms", "half deaf"),
                "Doubt Convictions",
                {
                    "god-and-epithet": "Hathe, Who Tolls",
                    "domains": "Warding / Storms / Sleep",
                    "growth-dice-assigned-to": "Major domain",
                },
            ),
            Hero(
                "Tamsin Vole",
                "wizard",
                (1, 2, 3, 2),
                ("colleagues", "prepared-spell", "familiar"),
                ("Charlatan", "Eel smuggler"),
                "curious confident honest",
                "wealth thrills honor",
                ("a borrowed signet ring", "two left boots", "hums when lying"),
                "Settle Debts",
                {
                    "theorems": "Binding Frost / Silent Stair / Hungry Lantern / "
                    "Eel’s Bargain / Borrowed Breath"
                },
            ),
            Hero(
                "Hadrik Thorne",
                "fighter",
                (3, 2, 1, 2),
                ("bulwark", "control", "swift-recovery"),
                ("Commoner", "Causeway guard"),
                "brave honorable gentle",
                "honor glory power",
                ("a dented kettle helm", "grey at thirty", "counts every door"),
                "Make Things Right",
                {"fighting-style": "two-handed weapons"},
            ),
        ),
        strict=True,
    )
)
PAST = (
    (
        "The Causeway",
        "A bell rings under the fen each night, and [[Sedgewick]] has stopped sleeping.",
        "",
    ),
    (
        "Eels and Debts",
        "[[Tamsin Vole|Tamsin]]’s old crew know a way down, for [[the second ledger]].",
        "Talking the whole gang out of a hanging",
    ),
    (
        "The Reeve’s Cellar",
        "[[Reeve Maud Pell]]’s ledger names everyone who sold the old village to the water.",
        "",
    ),
    (
        "Low Tide",
        "The steeple showed above the mud. Something inside it was **pulling the rope**.",
        "",
    ),
)

TONIGHT = (
    (
        paintings.mudflats,
        "The mudflats at dawn",
        "The sea has gone out a mile, and left a street behind.",
        "Let them find the doors all barred from the *outside*.",
    ),
    (
        paintings.nave,
        "The drowned nave",
        "Water to the waist, pews adrift, and a wet rope swinging in still air.",
        "[[The Sexton]] stops for anyone who speaks the sister’s name: Annis.",
        "6d The tide turns, timer",
        "The Sexton",
    ),
    (
        paintings.loft,
        "The bell loft",
        "A woman sits under the bell with her hands in her lap. She is quite dry.",
        "She will trade her silence for [[the second ledger]].",
        "4d Talk her down",
        "Who rings the bell",
    ),
)
NEXT_WEEK = (
    paintings.sedgewick,
    "Sedgewick wakes",
    "For the first time in a month, the town has slept. It is not grateful.",
    "The Eel Market has bought the causeway overnight.",
    "6d | The angry crowd",
)


def play(cast: Cast) -> Campaign:
    cast.weeks_ago(5)
    cast.gather("The Drowned Bell", momentum_on=True)
    wises = ("tides and mud", "who owes whom", "old Sedgewick")
    pcs = {player: build(cast, player, hero, wises) for player, hero in HEROES.items()}
    for player, pc in pcs.items():
        for other in pcs.values():
            if other != pc:
                story.set_bond(cast(player), pc, other)
    building.surprise_me(cast())
    _prepare(cast)
    for number, (title, notes, bonus) in enumerate(PAST, 1):
        cast.weeks_ago(5 - number)
        _past_session(cast, pcs, number, title, notes, bonus)
    cast.weeks_ago(0)
    _tonight(cast, pcs)
    return cast.done()


def build(cast: Cast, player: str, hero: Hero, wises: tuple[str, ...]) -> int:
    """With their first talent, and these wises for their second background."""
    create_character(cast(player), hero.name)
    pc = cast.newest(Character)
    building.choose_path(cast(player), pc, hero.path)
    building.take_talent(cast(player), pc, hero.talents[0])
    fields: dict[str, Any] = {
        f"stats__{stat}": dice for stat, dice in zip(Stat, hero.stats, strict=True)
    }
    fields |= {
        f"backgrounds__{slot}__name": name
        for slot, name in zip(("first", "second"), hero.backgrounds, strict=True)
    }
    fields |= {f"backgrounds__second__wises__{at}": wise for at, wise in enumerate(wises)}
    for group in ("traits", "desires"):
        words = getattr(hero, group).split()
        fields |= {
            f"{group}__{slot}": word
            for slot, word in zip(("first", "second", "rejected"), words, strict=True)
        }
    fields |= {f"features__{at}": feature for at, feature in enumerate(hero.features)}
    core = Character.objects.get(pk=pc).data["talents"][0]["id"]
    fields |= {
        f"talents__{core}__trackers__{key}__lines__line-{line}__text": text
        for key, texts in hero.choices.items()
        for line, text in enumerate(texts.split(" / "), 1)
    }
    cast.write(player, Character, pc, arcs=[{"text": hero.arc}], **fields)
    return pc


def _prepare(cast: Cast) -> None:
    cast.write(
        GM,
        Campaign,
        cast.campaign.pk,
        pitch="Four outsiders, one bell, and a village that was sold to the sea.",
        concept__first="Outsiders",
        concept__second="Wardens",
        concept__rejected="Conquerors",
        arcs=[{"text": "Uncover the Truth"}],
        treasure=[{"name": "The reeve’s silver inkwell"}],
    )
    write_note(
        cast("Ada"), "Sedgewick", "place", "A town on stilts, built beside the one that sank."
    )
    cast.paint(Note, cast.newest(Note), paintings.sedgewick)
    cast.paint(Campaign, cast.campaign.pk, paintings.mudflats)
    handouts.show(cast(), Note.label(), cast.newest(Note))
    write_note(
        cast("Cleo"),
        "Reeve Maud Pell",
        "person",
        "Pays well, sleeps badly, and keeps *two* ledgers.\n\n"
        "She runs [[Sedgewick]], hired [[Wren Ashdown|Wren]] at [[The Causeway|the causeway]], "
        "and owes [[The Eel Market]] more than she says. Never mention [[the old village]].",
    )
    cast.write(GM, Note, cast.newest(Note), gm_text="She knows [[who rings the bell]].")
    write_note(
        cast("Ben"),
        "The second ledger",
        "thing",
        "Bound in eelskin. We took it from [[Reeve Maud Pell]] in [[Session 3]].\n\n"
        "> [!warning] Keep it dry\n> The ink runs towards the sea.\n\n"
        "- [x] Read the names\n- [ ] Ask who tore out the last page",
    )
    write_note(
        cast(), "Who rings the bell", "lore", "The reeve’s sister, who stayed behind.", hidden=True
    )
    prep.prepare(cast(), "faction", "The Eel Market")
    faction = cast.newest(Prep)
    set_hidden(cast(), "prep", faction, False)
    pools.add_pool(cast(), "6d Buy up the causeway", faction=faction)
    prep.prepare(
        cast(),
        "crucible",
        "Fen omens",
        "a drowned lantern, herons in a ring, warm fog, a child’s shoe, no frogs at all",
    )
    prep.prepare(cast(), "monster", "The Sexton")
    cast.write(
        GM,
        Prep,
        cast.newest(Prep),
        tier="boss",
        role="brute",
        wants="to finish the peal",
        traits=[{"text": "Made of silt and rope"}],
        moves=[{"text": "Lash with the bell rope"}, {"text": "Toll the great bell", "tension": 2}],
    )


def _past_session(
    cast: Cast, pcs: dict[str, int], number: int, title: str, notes: str, bonus: str
) -> None:
    here = {player: pc for player, pc in pcs.items() if (player, number) != ("Dev", 3)}
    cycle.start_session(cast(), present=list(here.values()), title=title)
    if number > 1:
        recap.finish_recap(cast(), PAST[number - 2][1])
    for turn, stat in enumerate(Stat):
        for player, pc in here.items():
            spark = min(1, Character.objects.get(pk=pc).data["spark"])
            rolling.roll(cast(player), pc, Request(stat=stat, difficulty=turn % 2, spark=spark))
    story_of.star(cast("Ada"), cast.newest(Roll), True)
    party.rest(cast())
    cycle.end_session(cast(), bonus=list(here.values()) if bonus else [], reason=bonus)
    cast.write_up(notes)
    for player, pc in here.items():
        if (character := Character.objects.get(pk=pc)).level_up_waits:
            building.take_talent(cast(player), pc, HEROES[player].talents[character.level - 1])


def _tonight(cast: Cast, pcs: dict[str, int]) -> None:
    cycle.start_session(cast(), title="Into the Steeple")
    recap.share_moment(cast("Ada"), pcs["Ada"], "Shooting the lantern out of the reeve’s hand")
    recap.share_moment(cast("Cleo"), pcs["Cleo"], "Selling the Eel Market its own boat")
    recap.finish_recap(cast(), PAST[-1][1])
    nominate(cast("Ben"), pcs["Cleo"], "Going first into the dark")
    first, second, *_ = [cast.scene(cast.newest(GameSession), *scene) for scene in TONIGHT]
    cast.scene(cast.next_game("The Last Peal", "At Morgan’s"), *NEXT_WEEK)
    running.start_scene(cast(), first)
    running.start_scene(cast(), second)
    sexton = cast.newest(Pool)
    pools.add_pool(cast(), "4d The reeve’s men arrive", PoolKind.TIMER, hidden=True)
    rolling.roll(
        cast("Cleo", 5, 3, 2), pcs["Cleo"], Request(stat=Stat.AGILITY, note="Down the bell rope")
    )
    rolling.take_offer(cast("Cleo"), cast.newest(Roll), "tension")
    moves.answer_with_damage(cast(), cast.newest(Roll), pcs["Cleo"], Stat.AGILITY)
    damage.deal_harm(cast(), pcs["Dev"], Harm.BLOODIED)
    rolling.roll(
        cast("Dev", 6, 4, 1, 3), pcs["Dev"], Request(stat=Stat.BRAWN, attack=True), pool=sexton
    )
    rolls.keep(cast("Dev", 2, 5, 6, 4, 1, 6, 4, 3), cast.newest(Roll))
    story.tangle(cast("Ben"), pcs["Ben"], "He can’t bring himself to harm a bell.")
    rolling.roll(
        cast("Ada", 6, 2, 7),
        pcs["Ada"],
        Request(stat=Stat.WITS, difficulty=1, note="Finding the dry stair"),
    )
