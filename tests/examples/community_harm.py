"""Examples for the Community Edition's damage, and for what talents do without a roll."""

from tests.examples.example import OWNER, Examples, Send

example = Examples()


@example(OWNER)
def do_deed(cast):
    cast.ada.given("warcry")
    cast.ben.given(marks__wits=True)
    return Send(cast.ada.pc, "warcry", "hearten", way=f"{cast.ben.pc}-wits")


@example(OWNER)
def treat_safely(cast):
    cast.ben.given(bloodied=True, desperate=True)
    return Send(cast.ada.pc, wound=f"{cast.ben.pc}-bloodied")


@example(OWNER)
def ending(cast):
    return Send(cast.ada.pc, ending="sacrifice", text="She holds the bridge")
