from campaigns.acting import Act, action
from campaigns.arguments import FilledName
from campaigns.models import Kind
from rules.schema import Note as Text
from sessions.models import Note


@action()
def write_note(
    act: Act, title: FilledName, kind: str = Note.Kind.LORE, text: Text = "", hidden: bool = False
) -> None:
    note = act.add(Note(title=title, kind=kind, text=text, hidden=hidden and act.viewer.is_gm))
    act.log(Kind.NOTE, "{who} wrote a note on {name}.", about=note, subject=note)
