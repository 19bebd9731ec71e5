class Refusal(ValueError):
    """The rules don't allow this. The message is a sentence that a player can act on.

    The wording and its facts are kept apart too, so that the sentence can be translated.
    """

    def __init__(self, wording: str, /, **facts: object) -> None:
        super().__init__(wording.format(**facts) if facts else wording)
        self.wording = wording
        self.facts = facts


class TooLong(Refusal):
    def __init__(self, field: str, length: int, most: int) -> None:
        refusal = Refusal(
            "“{field}” is too long: it has {length} characters, and the limit is {most}.",
            field=field[:1].upper() + field[1:],
            length=f"{length:,}",
            most=f"{most:,}",
        )
        super().__init__(refusal.wording, **refusal.facts)
