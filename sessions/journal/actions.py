from campaigns.acting import Act, action
from campaigns.models import Kind
from sessions.models import Note


@action()
def write_note(
    act: Act, title: str, kind: str = Note.Kind.LORE, text: str = "", hidden: bool = False
) -> None:
    note = act.add(Note(title=title, kind=kind, text=text, hidden=hidden and act.viewer.is_gm))
    act.log(Kind.NOTE, "{who} wrote a note on {name}.", about=note, subject=note)
