"""The folder that holds the SQLite database, the secret key, backups and static files."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Return the folder, creating it for its owner's eyes only."""
    chosen = os.environ.get("TABLESIDE_DATA") or platformdirs.user_data_dir("tableside", False)
    folder = Path(chosen).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Read this installation's secret, generating it on the first run."""
    file = folder / "secret-key"
    if not file.exists():
        # Renamed into place, so that a crash cannot leave half a key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(file)
    return file.read_text().strip()
