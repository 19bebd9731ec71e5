class ScriptedDice:
    """Shows the given faces in order, whatever the size of the die."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, count, sides):
        thrown, self.faces = self.faces[:count], self.faces[count:]
        assert len(thrown) == count, f"the script ran out at {count}d{sides}"
        assert all(1 <= face <= sides for face in thrown), f"{thrown} is no throw of d{sides}"
        return thrown
