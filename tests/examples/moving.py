"""Examples for moving a 1.4 campaign to the Community Edition."""

from tests.examples.example import GM, OWNER, Examples, Send

example = Examples()


def _proposed(cast):
    cast.ada.given("expertise", "according-to-plan", "trap-sense", "influence")
    cast.ben.given("awakened-mind", "disturbed-mind", "tumultuous-mind")
    cast.gm.does("propose-move", legacy="on")


@example(GM)
def propose_move(cast):
    return Send(legacy="on")


@example(GM)
def withdraw_move(cast):
    _proposed(cast)
    return Send()


@example(OWNER)
def choose_for_move(cast):
    _proposed(cast)
    return Send(cast.ada.pc, skills=["charm", "stealth"])


@example(GM)
def move_campaign(cast):
    _proposed(cast)
    return Send()
