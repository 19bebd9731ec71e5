class Refusal(ValueError):
    """The rules don't allow this. The message is a sentence that a player can act on."""
