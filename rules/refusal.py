class Refusal(ValueError):
    """The rules don't allow this. The message is a sentence that a player can act on.

    The wording and its facts are kept apart too, so that the sentence can be translated.
    """

    def __init__(self, wording: str, /, **facts: object) -> None:
        super().__init__(wording.format(**facts) if facts else wording)
        self.wording = wording
        self.facts = facts
