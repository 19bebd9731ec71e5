from django.urls import path

from campaigns.controls import control, to_subject
from sessions.grimwild import (
    deeds,
    forms,
    gm_forms,
    helping,
    means,
    milestones,
    moves,
    party,
    pools,
    prep,
    quarrels,
    recap,
    rolling,
    shaping,
    sheet_pools,
    views,
    warding,
)
from sessions.grimwild.moving import urls as moving
from sessions.grimwild.tray import QuickRoll, RollTray
from sessions.rolls.views import opens_roll_tray

PC = "characters/<id:character>"
ROLL = "rolls/<id:roll>"
VOICE = f"{ROLL}/quarrel/<id:character>"
POOL = "pools/<id:pool>"

urlpatterns = [
    *moving.urlpatterns,
    path(f"{PC}/roll/<stat:stat>", control(rolling.roll_stat, QuickRoll), name="roll-stat"),
    path(f"{PC}/roll", control(rolling.roll, RollTray), name="roll"),
    path(f"{PC}/tray", opens_roll_tray(rolling.roll, RollTray, "roll"), name="roll-tray"),
    path(f"{PC}/assist", control(helping.assist, forms.Assist), name="assist"),
    path(f"{PC}/assist/<id:to>/withdraw", control(helping.withdraw_assist), name="withdraw-assist"),
    path(
        f"{PC}/blows/<slug:blow>/ward/<slug:talent>",
        control(warding.ward, forms.RealFaces),
        name="ward",
    ),
    path(f"{PC}/blows/<slug:blow>/take", control(warding.take_blow), name="take-blow"),
    path(f"{ROLL}/surge", control(rolling.roll_surge), name="roll-surge"),
    path(
        f"{PC}/talents/<slug:talent>/do/<slug:deed>",
        control(deeds.do_deed, deeds.DoDeed),
        name="do-deed",
    ),
    path(f"{PC}/shift", control(shaping.shift, shaping.Shift), name="shift"),
    path(f"{PC}/call", control(helping.call_roll, gm_forms.CallRoll), name="call-roll"),
    path(
        f"{PC}/pool/<steps:at>",
        control(sheet_pools.roll_tracker, forms.RollTracker),
        name="roll-tracker",
    ),
    path(
        f"{PC}/ward/<slug:talent>/<harm:harm>",
        control(warding.ward_off, forms.RealFaces),
        name="ward-off",
    ),
    path(
        f"{PC}/quarrel", control(quarrels.start_quarrel, forms.StartQuarrel), name="start-quarrel"
    ),
    path(f"{PC}/vigor", control(means.roll_vigor, means.RollVigor), name="roll-vigor"),
    path(f"{PC}/wealth", control(means.roll_wealth, means.RollWealth), name="roll-wealth"),
    path(f"{PC}/token", control(party.spend_token), name="spend-token"),
    path(f"{PC}/moment", control(recap.share_moment, forms.ShareMoment), name="share-moment"),
    path(f"{ROLL}/take/<slug:key>", control(rolling.take_offer), name="take-offer"),
    path(f"{ROLL}/reroll", control(rolling.reroll, forms.Reroll), name="reroll"),
    path(f"{ROLL}/late/<id:character>", control(rolling.use_late, forms.UseLate), name="use-late"),
    path(
        f"{ROLL}/settle/<slug:key>",
        control(pools.settle_pool, forms.SettlePool),
        name="settle-pool",
    ),
    path(f"{ROLL}/press", control(sheet_pools.press_tracker), name="press-tracker"),
    path(f"{ROLL}/bank", control(moves.bank_suspense), name="bank-suspense"),
    path(
        f"{ROLL}/damage",
        control(moves.answer_with_damage, gm_forms.AnswerDamage),
        name="answer-damage",
    ),
    path(f"{ROLL}/pool", control(moves.answer_with_pool, gm_forms.AnswerPool), name="answer-pool"),
    path(f"{ROLL}/call-off", control(quarrels.call_off), name="call-off"),
    path(f"{VOICE}/answer/<slug:answer>", control(quarrels.answer_quarrel), name="answer-quarrel"),
    path(f"{VOICE}/join", control(quarrels.join_quarrel, forms.JoinQuarrel), name="join-quarrel"),
    path(f"{VOICE}/roll", control(quarrels.roll_quarrel, forms.RollQuarrel), name="roll-quarrel"),
    path(f"{VOICE}/narrate", control(quarrels.narrate, forms.Narrate), name="narrate"),
    path("story-roll", control(rolling.story_roll, gm_forms.StoryRoll), name="story-roll"),
    path("montage", control(party.group_montage, forms.GroupMontage), name="group-montage"),
    path("treasure/<slug:treasure>/carouse", control(party.carouse), name="carouse"),
    path("recap/finish", control(recap.finish_recap, gm_forms.FinishRecap), name="finish-recap"),
    path("end-scene", control(party.end_scene), name="end-scene"),
    path("milestone", control(milestones.reach_milestone, gm_forms.Milestone), name="milestone"),
    path("rest", control(party.rest), name="rest"),
    path("downtime", control(party.downtime, gm_forms.Downtime), name="downtime"),
    path("factions/roll", control(party.roll_factions), name="roll-factions"),
    path("moves/", views.gm_moves, name="moves"),
    path("moves/<slug:move>", control(moves.make_move, gm_forms.MakeMove), name="make-move"),
    path("pools/add", control(pools.add_pool, gm_forms.AddPool), name="add-pool"),
    path("pools/ritual", control(pools.begin_ritual, gm_forms.BeginRitual), name="ritual"),
    path(f"{POOL}/", views.pool_page, name="pool"),
    path(f"{POOL}/roll", control(pools.roll_pool, forms.RollPool), name="roll-pool"),
    path(f"{POOL}/moves/<slug:move>", control(moves.use_move, gm_forms.Prompted), name="use-move"),
    path(f"{POOL}/fail/<slug:state>", control(moves.reach_fail_state), name="fail-state"),
    path(f"{POOL}/timer/<slug:state>", control(moves.start_fail_timer), name="fail-timer"),
    path("prep/add", control(prep.prepare, gm_forms.Prepare, then=to_subject), name="prepare"),
    path("prep/<id:prep>/roll", control(prep.roll_tables), name="roll-tables"),
]
