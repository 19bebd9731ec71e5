"""A synthetic content pack."""

import zipfile
from io import BytesIO

import yaml


def zipped(files):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(content):
    archive = zipfile.ZipFile(BytesIO(content))
    return {name: archive.read(name) for name in archive.namelist()}


def entry(shelf, key, **fields):
    return yaml.safe_dump({"_id": key, **fields, "_key": f"!{shelf}!{key}"}, sort_keys=False)


PACK = {
    "repo/README.md": "# A system",
    "repo/.github/ci.yml": "on: push",
    "repo/src/packs/talents/Bard.yml": entry("folders", "f", name="Bard", type="Item"),
    "repo/src/packs/talents/Mighty.yml": entry(
        "items",
        "t",
        name="Mighty",
        type="talent",
        system={"description": "<p>Lift oxen.</p><img src=http://x/y>"},
    ),
    "repo/src/packs/arcana/Lamp.yml": entry(
        "items", "a", name="Lamp", type="arcana", system={"tier": "major"}
    ),
    "repo/src/packs/monsters/Newt.yml": entry(
        "actors",
        "m",
        name="Newt",
        type="monster",
        system={"desires": [{"value": "flies", "are": False}, {"value": "salt", "are": False}]},
        items=[
            {
                "type": "challenge",
                "name": "Tail",
                "system": {
                    "pool": {"diceNum": 0},
                    "roll": {"diceNum": 6},
                    "failure": [{"value": "It flees", "pool": {"diceNum": 4}}],
                },
            }
        ],
    ),
    "repo/src/packs/crucibles/Moods.yml": entry(
        "tables",
        "c",
        name="Moods",
        results=[{"name": "sad", "range": [2, 2]}, {"name": "glad", "range": [1, 1]}],
    ),
}
