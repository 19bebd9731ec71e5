from django.core.management.commands import makemessages

# The calls whose wording is translated when it is shown, with that argument's place.
WORDED = (
    "Refusal",
    "Forbidden",
    "Blocked",
    "TooFast",
    "FromLaterRelease",
    "remark",
    "warn",
    "clause",
    "log:2",
    "follow:3",
    "announce:3",
)


class Command(makemessages.Command):
    xgettext_options = [
        *makemessages.Command.xgettext_options,
        *(f"--keyword={call}" for call in WORDED),
    ]
