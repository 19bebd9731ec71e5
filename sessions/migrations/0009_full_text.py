from collections.abc import Callable
from typing import Any

from django.db import migrations

TABLE = "game_sessions_passage"
ADD = "INSERT INTO passage_terms (rowid, terms) VALUES (new.id, new.terms);"
DROP = "INSERT INTO passage_terms (passage_terms, rowid, terms) VALUES ('delete', old.id, old.terms);"

FORWARDS = {
    "sqlite": [
        # Its tokenizer splits at our spaces, and leaves every letter as it is.
        f"""CREATE VIRTUAL TABLE passage_terms USING fts5(
            terms, content={TABLE}, content_rowid=id, tokenize=ascii, detail=none, columnsize=0
        )""",
        f"CREATE TRIGGER passage_added AFTER INSERT ON {TABLE} BEGIN {ADD} END",
        f"CREATE TRIGGER passage_dropped AFTER DELETE ON {TABLE} BEGIN {DROP} END",
        f"CREATE TRIGGER passage_changed AFTER UPDATE ON {TABLE} BEGIN {DROP} {ADD} END",
    ],
    "postgresql": [
        f"""CREATE INDEX passage_terms ON {TABLE}
            USING gin (array_to_tsvector(string_to_array(terms, ' '))) WITH (fastupdate = off)"""
    ],
}
BACKWARDS = {
    "sqlite": [
        *(f"DROP TRIGGER passage_{event}" for event in ("added", "dropped", "changed")),
        "DROP TABLE passage_terms",
    ],
    "postgresql": ["DROP INDEX passage_terms"],
}


def run(statements: dict[str, list[str]]) -> Callable[[Any, Any], None]:
    def step(apps: Any, schema_editor: Any) -> None:
        for statement in statements[schema_editor.connection.vendor]:
            schema_editor.execute(statement)

    return step


class Migration(migrations.Migration):
    dependencies = [("game_sessions", "0008_an_index_for_links_and_search")]

    operations = [migrations.RunPython(run(FORWARDS), run(BACKWARDS))]
