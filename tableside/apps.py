from typing import Any

from django.apps import AppConfig
from django.core.management import call_command
from django.db.models.signals import post_migrate


def create_cache_table(using: str, **kwargs: Any) -> None:
    call_command("createcachetable", database=using, verbosity=0)


class TablesideConfig(AppConfig):
    name = "tableside"

    def ready(self) -> None:
        post_migrate.connect(create_cache_table, sender=self)
