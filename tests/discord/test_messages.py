"""What the channel reads, and what it never does."""

import io
import logging
import zipfile

import pytest

from campaigns.games import FREEDOM, GRIMWILD, GRIMWILD_CE
from campaigns.models import Entry
from rules.refusal import Refusal
from sessions.discord.api import read_address
from sessions.discord.markdown import escaped
from sessions.models import GameSession, Pool, Roll, Webhook
from tableside.middleware import SafeFormatter
from tests.cast import Cast, newest
from tests.discord.server import ADDRESS, TOKEN
from tests.routes import freedom_things, grimwild_things
from tests.tableside import test_secrets as secrets


@pytest.mark.parametrize("game", [GRIMWILD, GRIMWILD_CE])
def test_a_beat_is_one_message_that_grows_and_is_voided(casts, discord, game):
    discord.connect(cast := casts[game])
    roll = cast.ada.rolls(2, 1, note="Heave")
    assert discord.after() == ["**Wren** rolled Brawn\n**`2`** `1`\n**Grim**\n“Heave” 2d Brawn"]
    cast.ada.does("reroll", roll.pk, index=1, aspect="traits/first", rolls=[5])
    [text] = discord.after()
    assert "`2` ~~`1`~~ **`5`**\n**Messy**" in text
    cast.gm.does("undo", roll.seq)
    [text] = discord.after()
    assert ("rolled Brawn (Voided)" in text, "~~Messy~~" in text) == (True, True)


def test_a_check_reads_as_its_card(casts, discord):
    discord.connect(cast := casts[FREEDOM])
    cast.ada.does("check-ability", cast.ada.pc, "fight", rolls=[9])
    assert discord.after() == [
        "**Wren** rolled Fight (Skill Check)\n**`d20: 9`** +3 = **12**\n**Partial**\nDC 10"
    ]


def test_what_comes_of_a_roll_is_quoted_in_its_message(plain, discord):
    discord.connect(cast := plain)
    cast.gm.does("add-pool", text="4d Troll")
    cast.ada.rolls(6, 2, 1, 4, 5, 6, pool=newest(Pool).pk)
    [text] = discord.after()
    assert text.endswith("\n> **Troll** was rolled\n> `1`↓ `4` `5` `6`\n> **4d → 3d**")


def test_a_hidden_roll_is_posted_only_once_revealed(cast, discord):
    roll = cast.ada.rolls(6, 1, note="Pickpocket", secret=True)
    discord.after()
    assert discord.requests == []
    cast.gm.does("reveal", "roll", roll.pk)
    [text] = discord.after()
    assert "Pickpocket" in text


def test_hiding_a_foe_takes_it_out_of_what_was_posted_and_of_what_waits(cast, discord):
    cast.gm.does("add-pool", text="4d Duke")
    duke = newest(Pool).pk
    cast.ada.rolls(2, 1, pool=duke)
    cast.gm.does("roll-pool", duke, rolls=(4, 4, 5, 6))
    assert ["Duke" in text for text in discord.after()] == [True, True]
    discord.next = [(429, {}, {"Retry-After": "30"})]
    cast.gm.does("roll-pool", duke, rolls=(4, 4, 5, 6))
    discord.after()
    cast.gm.does("hide", "pool", duke)
    discord.requests.clear()
    ours, theirs = discord.after(30)
    assert ("Wren" in ours, theirs) == (True, "*The GM has hidden this.*")
    assert "Duke" not in str(discord.requests)


def test_a_write_up_goes_without_its_comments_and_can_be_taken_back(cast, discord):
    cast.play_session()
    session = newest(GameSession).pk
    story = "# The bridge\nWe met [[Mara|her]], *twice*. %%She lies%%\n\n- @everyone\n- 2 * 3"
    cast.gm.edits("write_up", story, "gamesession", session)
    assert discord.after() == ["**Morgan** ended **Session 1**. 1 XP for Wren, Osk."]
    cast.gm.does("publish", session)
    assert discord.after()[1:] == [
        "**Session 1**\n\n**The bridge**\n\nWe met her, *twice*.\n\n- \\@everyone\n- 2 \\* 3"
    ]
    cast.gm.edits("write_up", "🎲 " * 2000, "gamesession", session)
    assert discord.after()[1].endswith("🎲…\n*The rest is in Tableside.*")
    cast.gm.does("unpublish", session)
    assert discord.after()[1:] == ["*The GM has taken this write-up back.*"]


def test_the_next_game_is_posted_anew_when_it_moves(cast, discord):
    cast.given(time_zone="UTC")
    plan = {"name": "The Vault", "place": "https://call.test/a_b"}
    cast.gm.does("plan-session", at="2030-07-01T19:30", **plan)
    assert discord.after() == [
        "**Next game: The Vault**\n<t:1909164600:F>\n<https://call.test/a_b>"
    ]
    session = newest(GameSession).pk
    cast.ada.does("answer", session, "in")
    cast.gm.does(
        "change-session", session, at="2030-07-02T19:30", name="Mole", hide_title="on", place=""
    )
    assert discord.after() == [
        "*The game on <t:1909164600:F> has moved.*",
        "**Next game**\n<t:1909251000:F>",
    ]
    cast.gm.does("cancel-session", session)
    assert discord.after()[1] == "*The game on <t:1909251000:F> is called off.*"


@pytest.mark.parametrize(
    ("pick", "word"), [("beats", "Brawn"), ("write_ups", "2 XP"), ("dates", "Next game")]
)
def test_only_what_the_gm_picked_is_posted(cast, discord, pick, word):
    discord.connect(cast, "", **{pick: "on"})
    cast.ada.rolls(4, 2)
    cast.gm.does("award-xp", characters=cast.ada.pc, amount=2, reason="The bridge")
    cast.gm.does("plan-session", at="2030-07-01T19:30")
    [text] = discord.after()
    assert word in text


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("<@&12> @here", r"\<\@&12\> \@here"),
        ("**a** _b_ ~~c~~ ||d|| `e` \\", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"),
        ("[x](https://a.test) :smile:", r"\[x\](https\://a.test) \:smile:"),
        ("# a\n> b", r"\# a \> b"),
        ("-# a", r"\-# a"),
        ("1. a", r"1\. a"),
        ("Well-met: 1.5, +2.", "Well-met: 1.5, +2."),
    ],
)
def test_typed_text_stays_text(typed, sent):
    assert escaped(typed) == sent


def test_names_and_notes_are_escaped_on_a_card(cast, discord):
    cast.ada.edits("name", "*Wren*")
    cast.ada.rolls(4, 2, note="<b>@everyone</b>")
    [text] = discord.after()
    assert r"**\*Wren\***" in text
    assert r"“\<b\>\@everyone\</b\>”" in text


@pytest.mark.parametrize(
    "typed",
    [
        f" {ADDRESS}/\n",
        f"{ADDRESS}?wait=false",
        ADDRESS.replace("discord.com/api", "canary.discordapp.com/api/v10"),
    ],
)
def test_an_address_is_read_as_discord_gives_it(typed):
    assert read_address(typed) == (ADDRESS, "")


@pytest.mark.parametrize("rest", ["", "/", "/123", "/123/", f"/123/{TOKEN} and more"])
def test_an_address_that_only_starts_right_is_called_incomplete(rest):
    with pytest.raises(Refusal, match="incomplete"):
        read_address(f"https://discord.com/api/webhooks{rest}")


def test_any_other_address_is_refused_without_being_quoted(cast):
    for typed in (
        ADDRESS.replace("https", "http"),
        ADDRESS.replace(".com", ".com.example.test"),
        ADDRESS.replace(".com", ".com@example.test"),
        ADDRESS.replace(".com", ".com:8443"),
        f"{ADDRESS}/../../users",
        f"{ADDRESS}?thread_id=general",
        "https://discord.com/channels/1/2",
    ):
        assert TOKEN not in cast.gm.is_refused("connect-discord", address=typed)
    assert Webhook.objects.get().address == ADDRESS


def test_the_address_is_on_no_page_and_in_no_export_or_log(cast, discord):
    cast.gm.does("try-discord")
    discord.after()
    export = zipfile.ZipFile(io.BytesIO(cast.gm.get("export-campaign").getvalue()))
    line = logging.makeLogRecord({"msg": f"POST {ADDRESS}?wait=true"})
    texts = [
        *(cast.gm.get(page).text for page in ("settings", "connect-discord", "history")),
        *(str(export.read(name)) for name in export.namelist()),
        str(list(Entry.objects.values())),
        SafeFormatter().format(line),
    ]
    assert "webhooks/1001/••••" in texts[0]
    assert [text for text in texts if TOKEN in text] == []


def test_nothing_is_sent_after_disconnecting(cast, discord):
    cast.ada.rolls(4, 2)
    cast.gm.does("disconnect-discord")
    assert (discord.after(), Roll.objects.exists()) == ([], True)


@pytest.mark.journey
@pytest.mark.parametrize(
    ("game", "things", "plant"),
    [
        (GRIMWILD, grimwild_things, secrets.plant_in_grimwild),
        (FREEDOM, freedom_things, secrets.plant_in_freedom),
    ],
    ids=["grimwild", "freedom"],
)
def test_no_kind_of_secret_is_sent(db, discord, game, things, plant):
    discord.connect(cast := Cast(game, momentum_on=True))
    things(cast)
    cast.gm.does("start-session")
    for step in (secrets.plant_in_both, secrets.plant_in_links, plant, secrets.plant_for_the_night):
        step(cast)
        discord.after()
    assert len(discord.texts) > 3
    assert [body for _, body in discord.requests if secrets.MARKER in body] == []
