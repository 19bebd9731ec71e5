from django.urls import path

from campaigns.controls import control
from campaigns.web.converters import register_words
from characters.freedom import actions, forms
from characters.freedom.bonds import TieBond, tie_bond
from rules.freedom.parts import Resource
from rules.freedom.sheet import Ability

register_words(Ability, "ability")
register_words(Resource, "resource")

PC = "characters/<id:character>"

urlpatterns = [
    path("characters/<id:character>/tie/<id:toward>", control(tie_bond, TieBond), name="tie-bond"),
    path(f"{PC}/hurt", control(actions.take_damage, forms.Damage), name="hurt"),
    path(f"{PC}/stress", control(actions.take_stress), name="take-stress"),
    path(
        f"{PC}/stress/<ability:ability>/place", control(actions.place_stress), name="place-stress"
    ),
    path(f"{PC}/stress/place-all", control(actions.place_all_stress), name="place-all-stress"),
    path(f"{PC}/stress/<ability:ability>/shed", control(actions.shed_stress), name="shed-stress"),
    path(f"{PC}/condition", control(actions.add_condition, forms.Condition), name="add-condition"),
    path(f"{PC}/pay/<resource:resource>", control(actions.pay_resource, forms.Pay), name="pay"),
    path(
        f"{PC}/features/<slug:feature>/use",
        control(actions.use_feature, forms.UseFeature),
        name="use-feature",
    ),
    path(f"{PC}/short-rest", control(actions.short_rest), name="short-rest"),
    path(f"{PC}/level", control(actions.buy_level), name="buy-level"),
    path(f"{PC}/spend-xp", control(actions.spend_xp, forms.SpendXP), name="spend-xp"),
]
