"""The `tableside` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module, metadata
from pathlib import Path

from rules.refusal import Refusal


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        "tableside", description="A live campaign manager for Grimwild and Freedom Fantasies."
    )
    top.add_argument("--version", action=_Version, nargs=0, help="show the version")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: str, help: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=help, description=help)
        added.set_defaults(run=run)
        return added

    serve = command("serve", "serve.serve", "Start the server.")
    serve.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    serve.add_argument("--port", type=int, default=8000, help="default: 8000")
    serve.add_argument(
        "--lan", action="store_true", help="serve the local network, and print a QR code"
    )
    serve.add_argument("--url", help="the public address, such as a tunnel’s; as TABLESIDE_URL")
    serve.add_argument(
        "--demo", action="store_true", help="create the demo, and print sign-in links"
    )
    serve.add_argument("--workers", type=int, default=1, help="more than 1 needs PostgreSQL")

    command(
        "doctor",
        "doctor.doctor",
        "Check the data, backups, mail and address, and say what to mend.",
    ).add_argument("--url", help="the address to try (default: the server’s own)")

    command(
        "backup", "backups.backup", "Copy everything into one file, while people play."
    ).add_argument("file", type=Path)
    command(
        "restore", "backups.restore", "Replace everything with a backup, keeping what was there."
    ).add_argument("file", type=Path)

    command(
        "let-in", "let_in.let_in", "Print a link that sets an administrator’s password anew."
    ).add_argument("username", nargs="?", help="needed if there are several")

    character = command(
        "import-character",
        "imports.character",
        "Read a character from another tool, or from Tableside.",
    )
    character.add_argument("file", type=Path)
    character.add_argument(
        "--slow-xp", action="store_true", help="its XP was counted at the slow pace"
    )
    pack = command(
        "import-pack",
        "imports.pack",
        "Load the Foundry compendium's YAML sources, as a zip or a folder.",
    )
    pack.add_argument("path", type=Path)
    xp = command(
        "import-xp", "imports.xp", "Read XP history from a CSV, Excel or OpenDocument file."
    )
    xp.add_argument("file", type=Path)
    xp.add_argument(
        "--answer",
        action="append",
        default=[],
        metavar="KEY=CHOICE",
        help="the answer to a question that the file raises",
    )
    for importer in (character, pack, xp):
        where = importer.add_mutually_exclusive_group(required=True)
        where.add_argument(
            "--dry-run", action="store_true", help="print what would be imported, as JSON"
        )
        where.add_argument("--campaign", help="save into the campaign with this id or name")

    command(
        "manage", "manage.manage", "Run one of Django's commands, such as changepassword."
    ).add_argument("arguments", nargs=argparse.REMAINDER)
    return top


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *args: object, **kwargs: object) -> None:
        print(metadata.version("tableside"))
        parser.exit()


def main(arguments: Sequence[str] | None = None) -> None:
    options = vars(parser().parse_args(arguments))
    module, function = options.pop("run").split(".")
    options.pop("version")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tableside.settings")
    try:
        getattr(import_module(f"tableside.cli.{module}"), function)(**options)
    except Refusal as refusal:
        sys.exit(str(refusal))
    except KeyboardInterrupt:
        sys.exit(130)
