from django.conf import settings

from rules.refusal import Refusal
from tableside.cli.address import served_address
from tableside.cli.start import database_in_reach, start_django


def let_in(username: str | None) -> None:
    start_django()
    from django.db import connection

    from tableside.accounts.passwords import reset_path
    from tableside.models import User

    with database_in_reach():
        is_new = User._meta.db_table not in connection.introspection.table_names()
        everyone = [] if is_new else list(User.objects.filter(is_superuser=True).order_by("pk"))
        if not everyone:
            raise Refusal(
                "There is no administrator here. Is TABLESIDE_DATA or DATABASE_URL right? "
                "If so, `tableside serve` prints a link that creates one."
            )
        named = [each for each in everyone if username in (None, each.username)]
        if len(named) != 1:
            raise Refusal(
                "Name one of the administrators: {names}.",
                names=", ".join(each.username for each in everyone),
            )
        user = named[0]
        user.is_active = user.is_staff = True
        user.save(update_fields=["is_active", "is_staff"])
        path = reset_path(user)
    address = served_address()
    print(f"Set a new password for {user.username}: {address}{path}")
    print("The link works once, within three days.")
    if not settings.SHARE_URL:
        print(f"If Tableside is no longer at {address}, put its address in that place.")
