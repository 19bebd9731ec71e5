"""djlint can't break a line where a space would show, so long lines are counted here."""

from pathlib import Path

TEMPLATES = sorted((Path(__file__).parents[2] / "templates").rglob("*.html"))


def test_at_most_twenty_lines_of_the_templates_pass_140_columns():
    assert TEMPLATES
    long = [
        f"{path}:{number}"
        for path in TEMPLATES
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if len(line) > 140
    ]
    assert len(long) <= 20, "\n".join(long)
