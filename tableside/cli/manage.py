from django.core.management import execute_from_command_line

from tableside.cli.start import start_django


def manage(arguments: list[str]) -> None:
    start_django()
    execute_from_command_line(["tableside manage", *arguments])
