from functools import cache

from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Every page names many files, whose addresses can't change while the server runs."""

    def __init__(self) -> None:
        super().__init__()
        self.url = cache(super().url)
