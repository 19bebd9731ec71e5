from django.urls import path

from campaigns.controls import control
from campaigns.web.converters import register_words
from characters.grimwild import building, damage, forms, path_talents, recovery, story
from characters.roster.views import to_character, to_step
from rules.grimwild.terms import Harm, Stat, Vex

register_words(Stat, "stat")
register_words(Harm, "harm")
register_words(Vex, "vex")

PC = "characters/<id:character>"

urlpatterns = [
    path("characters/ready-party", control(building.ready_party), name="ready-party"),
    path(
        "characters/surprise", control(building.surprise_me, then=to_character), name="surprise-me"
    ),
    path(f"{PC}/path/<slug:path>", control(building.choose_path), name="choose-path"),
    path(
        f"{PC}/path/<slug:path>/legacy",
        control(building.choose_legacy_path),
        name="choose-legacy-path",
    ),
    path(
        f"{PC}/stats",
        control(building.buy_stats, forms.BuyStats, then=to_step("arcs")),
        name="buy-stats",
    ),
    path(f"{PC}/stats/pick", control(building.pick_stats, forms.BuyStats), name="pick-stats"),
    path(f"{PC}/shift-back", control(path_talents.shift_back), name="shift-back"),
    path(f"{PC}/herbs", control(path_talents.name_herbs, forms.NameHerbs), name="name-herbs"),
    path(f"{PC}/forswear", control(path_talents.forswear, forms.Forswear), name="forswear"),
    path(f"{PC}/redeem", control(path_talents.redeem, forms.Redeem), name="redeem"),
    path(f"{PC}/raise/<stat:stat>", control(building.raise_stat), name="raise-stat"),
    path(f"{PC}/talents/take", control(building.take_talent, forms.PickTalent), name="take-talent"),
    path(f"{PC}/talents/homebrew", control(building.take_talent, forms.Homebrew), name="homebrew"),
    path(f"{PC}/talents/<slug:talent>/drop", control(building.drop_talent), name="drop-talent"),
    path(
        f"{PC}/talents/<slug:talent>/push", control(damage.push_yourself, forms.Push), name="push"
    ),
    path(
        f"{PC}/tracker/<steps:holder>",
        control(building.add_tracker, forms.AddTracker),
        name="add-tracker",
    ),
    path(f"{PC}/frenzy", control(damage.start_frenzy), name="frenzy"),
    path(
        f"{PC}/frenzy/provoked", control(damage.start_frenzy, provoked=True), name="provoked-frenzy"
    ),
    path(f"{PC}/weakness", control(damage.declare_weakness), name="declare-weakness"),
    path(f"{PC}/use/<steps:place>", control(damage.use_talent), name="use-talent"),
    path(f"{PC}/refill/<steps:place>", control(damage.refill), name="refill"),
    path(
        f"{PC}/momentum-for/<steps:place>",
        control(damage.use_with_momentum),
        name="use-with-momentum",
    ),
    path(f"{PC}/arcana", control(building.gain_arcana, forms.GainArcana), name="gain-arcana"),
    path(f"{PC}/arcana/<slug:item>/use", control(building.use_up), name="use-up"),
    path(f"{PC}/spark", control(story.take_spark), name="take-spark"),
    path(f"{PC}/tangle", control(story.tangle, forms.Tangle), name="tangle"),
    path(f"{PC}/story", control(story.spend_story, forms.SpendStory), name="spend-story"),
    path(f"{PC}/bond/<id:toward>", control(story.set_bond, forms.SetBond), name="set-bond"),
    path(f"{PC}/arcs/<slug:arc>/close", control(story.close_arc), name="close-arc"),
    path(f"{PC}/buff", control(story.give_buff, forms.GiveBuff), name="give-buff"),
    path(f"{PC}/mark/<stat:stat>", control(damage.mark_stat), name="mark"),
    path(f"{PC}/harm/<harm:harm>", control(damage.deal_harm, forms.Dire), name="harm"),
    path(f"{PC}/damage", control(damage.add_condition, forms.AddCondition), name="damage"),
    path(f"{PC}/treat", control(recovery.treat_safely, recovery.TreatSafely), name="treat-safely"),
    path(f"{PC}/ending", control(recovery.choose_ending, recovery.ChooseEnding), name="ending"),
    path(f"{PC}/vex", control(damage.vex), name="vex"),
    path(f"{PC}/vex/<vex:response>", control(damage.vex), name="answer-vex"),
    path("arcs/<slug:arc>/close", control(story.close_group_arc), name="close-group-arc"),
]
