"""Stat blocks, moves, ready-made foes and prepared things, in both games."""

from io import BytesIO

import pytest
from django.test import Client
from django.urls import reverse

from rules.freedom.foes import FOES as THREATS
from rules.grimwild.challenges import ROLES, TIERS, bring_in
from rules.grimwild.foes import FOES as MONSTERS
from sessions.games import staging_of
from sessions.models import Pool, Prep, Roll, Threat, opposition
from tableside.porting.campaign.exporting import export
from tableside.porting.campaign.importing import import_campaign
from tests.cast import new_user, newest, soup, words
from tests.checking import checked
from tests.examples.foes import a_foe, ready_made


@pytest.fixture(params=["plain", "ff"])
def cast(request):
    return request.getfixturevalue(request.param)


def on_display(cast):
    return soup(Client().get(reverse("display", args=[cast.display_token])).text)


def in_play(cast, name, model=Pool):
    cast.gm.does("bring-in", a_foe(cast, name), revealed=1)
    return model.objects.get(name=name)


def all_that_ada_reads(cast, prep, query):
    pages = [("table",), ("history",), ("prep-list",), ("prep", prep)]
    read = [cast.ada.get(*page).text for page in pages]
    found = words(cast.ada.sees("journal", q=query).find(id="screen"))
    return " ".join([*read, found.replace(f"“{query}”", ""), str(on_display(cast))])


@pytest.mark.parametrize("name", MONSTERS)
def test_a_ready_made_monster_is_complete(name):
    foe = MONSTERS[name]
    assert all([foe.known, foe.description, foe.wants, foe.avoids, foe.senses, foe.traits])
    assert (foe.tier in TIERS, foe.role in ROLES, len(foe.tables[0].results)) == (True, True, 6)
    parts = bring_in(name, foe)
    assert all(len(part.challenge.moves) in (2, 3) for part in parts)
    as_a_challenge = {"elite": (4, 6), "boss": (6, 8)}.get(foe.tier, ())
    assert (parts[0].kind == "challenge") == (parts[0].dice in as_a_challenge)


@pytest.mark.parametrize("name", THREATS)
def test_a_ready_made_threat_is_complete(name):
    foe = THREATS[name]
    assert all([foe.known, foe.notes, foe.aspects, *(each.text for each in foe.abilities)])
    assert min(each.tension for each in foe.abilities) == 0 < foe.abilities[-1].tension


def test_a_new_campaign_offers_its_gm_at_least_eight_foes(cast):
    assert len(cast.gm.sees("prep-list").select(".stock")) >= 8
    assert ready_made(cast) not in cast.ada.reads("prep-list")


def test_a_ready_made_foe_is_taken_once_however_often_it_is_brought_in(cast):
    name = ready_made(cast)
    for _ in range(2):
        cast.gm.does("take-stock", name=name, bring=1)
    assert [prep.name for prep in Prep.objects.all()] == [name]
    assert name not in words(cast.gm.sees("prep-list").select(".stock")[0])
    assert "among your own already" in cast.gm.is_refused("take-stock", name=name)


def test_changing_a_taken_foe_leaves_the_ready_made_one_alone(cast):
    cast.gm.edits("known", "Changed", "prep", a_foe(cast))
    assert staging_of(cast.campaign).stock[ready_made(cast)][1].known != "Changed"


def test_past_the_limit_nothing_more_is_prepared_or_restored(cast, monkeypatch):
    monkeypatch.setattr(opposition, "MAX_PREPARED", 1)
    first, second, third, *_ = staging_of(cast.campaign).stock
    removal = cast.gm.does("scrap", "prep", a_foe(cast, first))
    a_foe(cast, second)
    assert "at most 1 prepared" in cast.gm.is_refused("take-stock", name=third)
    assert "at most 1 prepared" in cast.gm.is_refused("add-line", text=third)
    assert "at most 1 prepared" in cast.gm.is_refused("undo", removal)


def test_grimwild_prepares_no_threat(plain):
    assert "Kind" in plain.gm.is_refused("prepare", kind="threat", name="Golem")


def test_a_prepared_threat_of_any_kind_is_edited_undone_and_brought_in(ff):
    ff.gm.does("prepare-threat", name="Rockslide", kind="object")
    with checked(ff):
        ff.gm.edits("nature", "environment", "prep", prep := newest(Prep).pk)
    ff.gm.does("bring-in", prep)
    assert (newest(Prep).kind, newest(Threat).record.kind) == ("threat", "environment")


def test_a_prepared_things_page_has_its_fields_only_under_edit(cast):
    block = cast.gm.sees("prep", a_foe(cast)).find(id="stat-block")
    assert not block.has_attr("data-editing")
    assert block.select("input") == block.select(".editor input") != []


def test_a_revealed_monster_shows_only_its_face(plain):
    gm, prep = plain.gm, a_foe(plain, "Tollgate ogre")
    gm.does("reveal", "prep", prep)
    ogre = newest(Prep).record
    halves = ["description", "tier", "role", "wants", "avoids", "senses"]
    halves += [f"traits/{ogre.traits[0].id}/text", f"moves/{ogre.moves[0].id}/text"]
    halves += [f"parts/{ogre.parts[0].id}/fail_states", f"tables/{ogre.tables[0].id}/rows"]
    for path in halves:
        gm.edits(path, "Zanzibar", "prep", prep)
    gm.edits(f"moves/{ogre.moves[0].id}/tension", 2, "prep", prep)
    gm.does("roll-tables", prep)
    gm.does("bring-in", prep)
    gm.does("remove", "pool", newest(Pool).pk, f"traits/{ogre.traits[0].id}")
    read = all_that_ada_reads(plain, prep, "zanzi")
    assert "Zanzibar" not in read
    assert "a door that he uses as a shield" in read
    assert "Zanzibar" in gm.reads("journal", q="zanzi")


def test_a_revealed_threat_shows_only_its_face(ff):
    gm, prep = ff.gm, a_foe(ff, "Lantern witch")
    gm.does("reveal", "prep", prep)
    witch = newest(Prep).record
    ability = f"abilities/{witch.abilities[0].id}"
    for path in ("notes", f"{ability}/text", f"aspects/{witch.aspects[0].id}/name"):
        gm.edits(path, "Zanzibar", "prep", prep)
    gm.does("bring-in", prep)
    gm.does("use-ability", newest(Threat).pk, witch.abilities[0].id)
    read = all_that_ada_reads(ff, prep, "zanzi")
    assert "Zanzibar" not in read
    assert "False path" not in read
    assert "offering to light your way" in read


def test_players_find_what_they_know_of_a_foe(cast):
    cast.gm.does("reveal", "prep", prep := a_foe(cast))
    cast.gm.edits("known", "It limps badly", "prep", prep)
    assert "It limps badly" in cast.ada.reads("journal", q="limps")


def test_the_gm_can_tell_a_foes_traits(plain):
    ogre = in_play(plain, "Tollgate ogre")
    assert "Fills the whole bridge" not in plain.ada.reads()
    plain.gm.edits("traits_known", 1, "pool", ogre.pk)
    assert "Fills the whole bridge" in plain.ada.reads()


def test_what_is_hidden_comes_in_hidden_and_its_page_says_so(cast):
    cast.gm.does("bring-in", prep := a_foe(cast))
    assert ready_made(cast) not in cast.ada.reads() + cast.ada.reads("history")
    said = words(cast.gm.sees("prep", prep).find(id="in-play"))
    assert said.startswith(f"In play: {ready_made(cast)} (hidden).")
    assert "In play" in words(cast.gm.sees("prep-list").find(id=f"prep-{prep}"))


def test_a_hidden_copy_of_a_known_foe_is_not_told_of(cast):
    cast.gm.does("reveal", "prep", prep := a_foe(cast))
    cast.gm.does("bring-in", prep, hidden=1)
    assert "In play" not in cast.ada.reads("prep-list") + cast.ada.reads("prep", prep)


def test_one_part_of_a_linked_monster_does_not_name_the_whole(plain):
    plain.gm.does("bring-in", a_foe(plain, "Orchard mother"))
    plain.gm.does("reveal", "pool", newest(Pool).pk)
    read = plain.ada.reads() + plain.ada.reads("history") + words(on_display(plain))
    assert "Grasping roots" in read
    assert "Orchard" not in read
    assert "apple tree" not in read


def test_a_removed_thing_leads_to_the_list_with_an_undo(cast):
    removal = cast.gm.does("scrap", "prep", prep := a_foe(cast))
    notice = cast.gm.sees("prep", prep).find(id="removal")
    assert notice.button["hx-post"] == cast.gm.url("undo", removal)
    assert cast.ada.get("prep", prep).status_code == 404
    cast.gm.does("undo", removal)
    assert not cast.gm.sees("prep-list", removed=prep).find(id="removal")


def test_a_removed_pools_page_leads_to_the_screen(plain):
    plain.gm.does("scrap", "pool", pk := in_play(plain, "Winter stag").pk)
    assert plain.gm.get("pool", pk).redirect_chain == [(plain.gm.url("gm-screen"), 302)]


def test_a_foe_in_play_keeps_its_stat_block_for_the_gm(plain):
    ogre = in_play(plain, "Tollgate ogre")
    block = words(plain.gm.sees().find(id=f"pool-{ogre.pk}"))
    for text in ("elite brute", "Wants the books to balance", "Lost when 4d The bridge gives way"):
        assert text in block
    assert "brute" not in plain.ada.reads()


def test_a_move_is_the_tables_newest_card(plain):
    ogre = in_play(plain, "Tollgate ogre")
    plain.ada.rolls(4, 4)
    plain.gm.does("use-move", ogre.pk, ogre.challenge.moves[0].id)
    for page in (plain.ada.sees(), on_display(plain)):
        card = words(page.find(id="latest"))
        assert "for 1 of its own suspense" in card
        assert "Slam the door on you" in card
    assert plain.ada.offers(newest(Roll)) == []


def test_a_prompted_move_is_free(plain):
    ogre = in_play(plain, "Tollgate ogre")
    plain.gm.does("use-move", ogre.pk, ogre.challenge.moves[0].id, prompted=1)
    assert (newest(Pool).suspense, newest(Roll).record.move) == (2, "Slam the door on you")


def test_a_moves_card_deals_one_harm_and_goes_with_it(plain):
    gm, ogre = plain.gm, in_play(plain, "Tollgate ogre")
    gm.does("use-move", ogre.pk, ogre.challenge.moves[0].id)
    card = newest(Roll)
    assert gm.offers(card) == ["Deal damage…", "Roll a pool…"]
    assert "no impact move" in gm.is_refused("bank-suspense", card.pk)
    with checked(plain):
        gm.does("answer-damage", card.pk, to=plain.ada.pc, hit="bloodied")
    assert (plain.ada.sheet.bloodied, gm.offers(card)) == (True, [])
    gm.does("undo", card.seq)
    assert (plain.ada.sheet.bloodied, newest(Pool).suspense) == (False, 2)


def test_a_hidden_foes_move_waits_for_its_reveal(plain):
    plain.gm.does("bring-in", a_foe(plain, "Millpond wife"))
    wife = newest(Pool)
    plain.gm.does("use-move", wife.pk, wife.challenge.moves[1].id)
    plain.gm.does("answer-damage", newest(Roll).pk, to=plain.ada.pc, hit="wits")
    assert "sluice" not in plain.ada.reads()
    with checked(plain):
        plain.gm.does("reveal", "pool", wife.pk)
    assert "Open the sluice" in plain.ada.reads()


def test_an_ability_spends_tension_and_its_card_deals_damage_to_several(ff):
    roc = in_play(ff, "Storm roc", Threat)
    ff.given(tension=4)
    ff.gm.does("use-ability", roc.pk, roc.record.abilities[2].id)
    card = newest(Roll)
    assert "Thunderclap" in words(on_display(ff).find(id="latest"))
    assert "Choose who" in ff.gm.is_refused("ability-damage", card.pk, amount=4)
    ff.gm.does("ability-damage", card.pk, to=[ff.ada.pc, ff.ben.pc], amount=4)
    assert (ff.campaign.tension, ff.ada.sheet.damage, ff.ben.sheet.damage) == (1, 4, 4)
    ff.gm.does("undo", card.seq)
    assert (ff.campaign.tension, ff.ada.sheet.damage, ff.ben.sheet.damage) == (4, 0, 0)


def test_a_session_with_moves_in_it_ends_and_is_recapped(plain):
    plain.gm.does("start-session", present=[plain.ada.pc])
    ogre = in_play(plain, "Tollgate ogre")
    plain.gm.does("use-move", ogre.pk, ogre.challenge.moves[0].id)
    plain.gm.does("end-session", present=[plain.ada.pc])
    plain.gm.does("start-session", present=[plain.ada.pc])
    plain.gm.does("finish-recap")
    assert plain.gm.offers(newest(Roll)) == []


def test_a_defeated_threat_folds_away_and_does_no_more(ff):
    hounds = in_play(ff, "Ash hounds", Threat)
    with checked(ff):
        ff.gm.edits("damage", 8, "threat", hounds.pk)
    assert ff.gm.sees().select(f"#finished #threat-{hounds.pk}")
    assert "hounds" not in words(on_display(ff).find(id="opposition"))
    assert "is defeated" in ff.gm.is_refused(
        "use-ability", hounds.pk, hounds.record.abilities[0].id
    )


def test_the_display_lists_what_is_live_newest_first(plain):
    for name in "ABC":
        plain.gm.does("add-pool", text=f"1d {name}")
    with checked(plain):
        plain.gm.does("roll-pool", Pool.objects.get(name="B").pk, rolls=[1])
    assert [words(each) for each in on_display(plain).select(".pool strong")] == ["C", "A"]
    assert [words(each) for each in plain.gm.sees().select("#finished .pool strong")] == ["B"]


def test_a_pool_is_drawn_as_filled_and_empty_boxes(plain):
    plain.gm.does("add-pool", text="4d Gate")
    plain.gm.does("roll-pool", newest(Pool).pk, rolls=(1, 4, 5, 6))
    boxes = plain.ada.sees().select(".gauge > i")
    assert [box.has_attr("class") for box in boxes] == [True, True, True, False]


def test_a_prepared_threat_and_its_copy_come_through_an_export(ff):
    in_play(ff, "Hungry mirror", Threat)
    file = BytesIO(b"".join(export(ff.campaign.pk)))
    list(import_campaign(file, ("Noor", new_user("Noor").pk)))
    first, second = Prep.objects.order_by("pk")
    assert (second.kind, second.record) == ("threat", first.record)
    assert newest(Threat).record.prep == second.pk


def test_a_copy_and_a_timer_keep_their_ties_through_an_export(plain):
    ogre = in_play(plain, "Tollgate ogre")
    plain.gm.does("fail-timer", ogre.pk, ogre.challenge.fail_states[0].id)
    file = BytesIO(b"".join(export(plain.campaign.pk)))
    list(import_campaign(file, ("Noor", new_user("Noor").pk)))
    copy, timer = Pool.of(newest(Prep).campaign)
    assert copy.pk != ogre.pk
    assert (copy.challenge.prep, timer.challenge.timer_of) == (newest(Prep).pk, copy.pk)
