"""Examples for building a character in the Community Edition."""

from tests.examples.example import GM, OWNER, Examples, Send

example = Examples()


@example(GM)
def choose_legacy_path(cast):
    return Send(cast.ada.pc, "bard")


@example(OWNER, route="choose-path")
def choose_a_path_that_brings_arcana(cast):
    return Send(cast.ada.pc, "artificer")


@example(OWNER, route="take-talent")
def take_a_talent_that_brings_arcana(cast):
    return Send(cast.ada.pc, talent="archivist")


@example(OWNER, route="gain-arcana")
def gain_an_arcana_with_a_function(cast):
    return Send(cast.ada.pc, name="Lens", tier="major", function="reveal", powered="on")
