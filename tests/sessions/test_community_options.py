"""The Community Edition's flavours and milestones, and picking it for a campaign."""

from django.urls import reverse

from characters.models import Character
from rules.grimwild.sheet import Bond
from sessions.models import Roll
from tests.cast import Person, new_user, newest, soup, words


def standing(person):
    return person.character.xp, person.character.level


def carouse(cast):
    shared = cast.campaign.data | {"treasure": [{"id": "purse", "name": "A purse"}]}
    cast.given(data=shared)
    return cast.ada.does("carouse", "purse")


def test_cozy_pays_one_more_xp_for_a_changed_bond_and_ends_at_level_three(ce):
    ce.configure(flavour="cozy_fantasy")
    ce.gm.does("award-xp", characters=[ce.ada.pc], amount=9)
    assert standing(ce.ada) == (9, 2)
    ce.ada.given(bonds=[Bond(target="Osk", character=ce.ben.pc, text="Wary respect")])
    ce.ada.does("set-bond", ce.ada.pc, ce.ben.pc, text="Deep affection")
    ce.play_session()
    assert (standing(ce.ada), standing(ce.ben)) == ((11, 3), (1, 1))
    ce.gm.does("award-xp", characters=[ce.ada.pc], amount=50)
    assert (standing(ce.ada), "XP to level 4" in ce.ada.reads()) == ((61, 3), False)


def test_a_change_of_flavour_lowers_no_level(ce):
    ce.gm.does("award-xp", characters=[ce.ada.pc], amount=9)
    ce.configure(flavour="low_fantasy")
    assert standing(ce.ada) == (9, 4)
    ce.configure(flavour="heroic_fantasy")
    ce.gm.does("award-xp", characters=[ce.ada.pc], amount=-1)
    assert standing(ce.ada) == (8, 3)


def test_milestones_level_the_party_without_xp(ce):
    party = [ce.ada.pc, ce.ben.pc]
    assert "from XP" in ce.gm.is_refused("milestone", characters=party)
    ce.gm.does("award-xp", characters=[ce.ada.pc], amount=2)
    ce.configure(milestones=True)
    ce.play_session()
    assert "milestones" in ce.gm.is_refused("award-xp", characters=party, amount=1)
    reached = ce.gm.does("milestone", characters=party)
    assert (standing(ce.ada), standing(ce.ben)) == ((2, 3), (0, 2))
    assert ("Level 2: pick" in ce.ben.reads(), "XP to level" in ce.ben.reads()) == (True, False)
    assert "Level the party" in ce.gm.reads("ledger")
    undone = ce.gm.does("undo", reached)
    assert (standing(ce.ada), standing(ce.ben)) == ((2, 2), (0, 1))
    ce.gm.does("undo", undone)
    ended = ce.configure(milestones=False)
    assert (standing(ce.ada), standing(ce.ben)) == ((5, 3), (2, 2))
    ce.gm.does("undo", ended)
    assert (standing(ce.ada), standing(ce.ben)) == ((2, 3), (0, 2))


def test_a_milestone_stops_at_the_flavours_cap(ce):
    ce.configure(milestones=True, flavour="low_fantasy", starting_level=5)
    cleo = ce.player("Cleo", "Tam")
    assert "end at 3" in ce.gm.is_refused("milestone", characters=[ce.ada.pc, cleo.pc])
    assert (ce.ada.character.level, cleo.character.level) == (1, 3)


def test_vigor_clears_a_harm_and_returns_with_rest(ce):
    ce.configure(flavour="swords_and_sorcery")
    ada = ce.ada
    assert "no such harm" in ada.is_refused("roll-vigor", ada.pc, harm="bloodied")
    ada.given(bloodied=True, desperate=True)
    ada.does("roll-vigor", ada.pc, harm="bloodied", rolls=(1, 2, 6))
    assert (ada.sheet.desperate, ada.sheet.bloodied) == (False, True)
    ada.does("roll-vigor", ada.pc, harm="bloodied", rolls=[1])
    assert (ada.sheet.bloodied, ada.sheet.at(("trackers", "vigor", "value"))) == (False, 0)
    ce.gm.does("rest")
    assert "Roll Vigor 3d…" in ada.reads()


def test_carousing_pays_xp_in_swords_and_sorcery(ce):
    ce.configure(flavour="swords_and_sorcery")
    caroused = carouse(ce)
    assert (ce.ada.character.xp, ce.ben.character.xp) == (1, 1)
    ce.gm.does("undo", caroused)
    assert ce.ada.character.xp == 0


def test_wealth_is_rolled_for_an_outcome_and_grows_to_eight_dice(ce):
    ada, wealth = ce.ada, ("trackers", "wealth", "value")
    assert "no Wealth" in ada.is_refused("roll-wealth", ada.pc)
    ce.configure(flavour="low_fantasy")
    ada.does("roll-wealth", ada.pc, huge=1, difficulty=1, rolls=(6, 4, 5, 7))
    assert "outcome is messy" in words(ada.card(newest(Roll)))
    grown = []
    for _ in range(3):
        carouse(ce)
        grown.append(ada.sheet.at(wealth))
    assert grown == [5, 7, 8]


def test_a_pc_counts_slots_up_to_two_more_than_brawn(ce):
    ce.configure(flavour="low_fantasy")
    ce.ada.edits("carried", 4)
    assert (ce.ada.sheet.carried, "Slots used, of 4" in ce.ada.reads()) == (4, True)
    ce.ada.is_refused("edit", "character", ce.ada.pc, "carried", value=5)


def test_low_fantasy_has_room_for_one_caster(ce):
    ce.configure(flavour="low_fantasy")
    ce.ada.does("choose-path", ce.ada.pc, "wizard")
    assert "spells" in ce.ben.is_refused("choose-path", ce.ben.pc, "cleric")
    ce.ada.does("choose-path", ce.ada.pc, "sorcerer")
    assert Character.objects.get(pk=ce.ada.pc).calling == "Sorcerer"


def test_high_fantasy_uses_tokens(ce):
    ce.configure(flavour="high_fantasy")
    assert "Spend a token" in ce.ada.reads()


def test_a_new_table_is_offered_the_community_edition_first(admin_client):
    host = Person(None, new_user("Morgan", may_start_campaigns=True))
    page = soup(host.client.get(reverse("new-campaign")).text)
    first, second, _ = page.select("[name=edition]")
    assert (first["value"], first.has_attr("checked")) == ("grimwild-ce", True)
    assert words(second.parent) == "Grimwild 1.4"
    panel = soup(admin_client.get(reverse("admin:campaigns_campaign_add")).text)
    assert panel.select_one("#id_edition [selected]")["value"] == "grimwild-ce"
