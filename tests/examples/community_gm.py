"""Examples for the GM's side of the Community Edition, and its optional rules."""

from rules.grimwild.sheet import Condition
from sessions.models import Pool, Roll
from tests.cast import newest
from tests.examples.example import GM, OWNER, Examples, Send

example = Examples()


@example(GM)
def milestone(cast):
    cast.configure(milestones=True)
    return Send(characters=[cast.ada.pc, cast.ben.pc])


@example(GM)
def press_tracker(cast):
    cast.given(suspense=1)
    cast.ada.given(conditions=[Condition(id="burning", name="Burning", pool=2)])
    cast.ada.does("roll-tracker", cast.ada.pc, "conditions/burning", rolls=(4, 5))
    return Send(newest(Roll).pk)


@example(GM, route="roll-pool")
def end_a_phase_of_linked_pools(cast):
    cast.gm.does("add-pool", text="1d+4d Siege")
    return Send(newest(Pool).pk, rolls=[1])


@example(OWNER)
def roll_vigor(cast):
    cast.configure(flavour="swords_and_sorcery")
    cast.ada.given(bloodied=True)
    return Send(cast.ada.pc, harm="bloodied", rolls=(1, 4, 5))


@example(OWNER)
def roll_wealth(cast):
    cast.configure(flavour="low_fantasy")
    return Send(cast.ada.pc, huge=1, rolls=(1, 4, 5))
