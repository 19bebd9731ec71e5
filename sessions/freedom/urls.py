from django.urls import path

from campaigns.controls import control, to_subject
from sessions.freedom import checking, forms, hits, scenes, threats, views
from sessions.freedom.tray import Aim, CheckTray
from sessions.rolls.views import opens_roll_tray

PC = "characters/<id:character>"
CHECK = "checks/<id:roll>"
THREAT = "threats/<id:threat>"

urlpatterns = [
    path(
        f"{PC}/check/<ability:ability>",
        control(checking.check_ability, Aim),
        name="check-ability",
    ),
    path(f"{PC}/check", control(checking.make_check, CheckTray), name="check"),
    path(
        f"{PC}/check-tray",
        opens_roll_tray(checking.make_check, CheckTray, "check"),
        name="check-tray",
    ),
    path(f"{PC}/call-check", control(checking.call_check, forms.CallCheck), name="call-check"),
    path(f"{PC}/activity", control(scenes.attempt_activity, forms.Activity), name="activity"),
    path(f"{CHECK}/reroll", control(checking.reroll, forms.Reroll), name="reroll-check"),
    path(
        f"{CHECK}/pick/<slug:key>",
        control(checking.pick_option, forms.PickOption),
        name="pick-option",
    ),
    path(f"{CHECK}/damage", control(hits.deal_damage, forms.DealDamage), name="deal-damage"),
    path("calls/<id:call>/point", control(hits.take_point_instead), name="take-point"),
    path(
        "threats/add",
        control(threats.add_threat, forms.AddThreat),
        name="add-threat",
    ),
    path(
        "prep/threat",
        control(threats.prepare_threat, forms.PrepareThreat, then=to_subject),
        name="prepare-threat",
    ),
    path(
        "abilities/<id:roll>/damage",
        control(threats.deal_ability_damage, forms.AbilityDamage),
        name="ability-damage",
    ),
    path(f"{PC}/join-scene", control(scenes.join_scene), name="join-scene"),
    path(f"{THREAT}/join", control(scenes.threat_joins), name="threat-joins"),
    path(f"{THREAT}/", views.threat_page, name="threat"),
    path(f"{THREAT}/check", control(checking.threat_check, CheckTray), name="threat-check"),
    path(f"{THREAT}/pay", control(threats.pay_resource, forms.ThreatPays), name="threat-pays"),
    path(f"{THREAT}/use/<slug:ability>", control(threats.use_ability), name="use-ability"),
    path("scene/set", control(scenes.set_scene, forms.SetScene), name="set-scene"),
    path("scene/end", control(scenes.end_scene), name="close-scene"),
    path("scene/next", control(scenes.next_phase), name="next-phase"),
    path("scene/<slug:participant>/acted", control(scenes.set_acted, acted=True), name="has-acted"),
    path(
        "scene/<slug:participant>/waits",
        control(scenes.set_acted, acted=False),
        name="has-not-acted",
    ),
    path("long-rest", control(scenes.long_rest), name="long-rest"),
    path("downtime/begin", control(scenes.set_downtime, on=True), name="begin-downtime"),
    path("downtime/end", control(scenes.set_downtime, on=False), name="end-downtime"),
]
