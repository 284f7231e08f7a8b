"""Where the player's data is kept. RETRODICE_HOME moves all of it."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import InputError

if TYPE_CHECKING:
    from platformdirs import PlatformDirsABC


def _defaults() -> "PlatformDirsABC":
    import platformdirs  # a headless run keeps nothing

    return platformdirs.PlatformDirs("retrodice", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("RETRODICE_HOME")
    try:
        return Path(home).expanduser() if home else None
    except RuntimeError:
        raise InputError(
            f"RETRODICE_HOME is {home}, but there is no such home folder. Give its full path."
        ) from None


def store_path() -> Path:
    return (_home() or _defaults().user_data_path) / "store.sqlite3"


def settings_path() -> Path:
    return (_home() or _defaults().user_config_path) / "settings.toml"


def cache_folder() -> Path:
    home = _home()
    return home / "cache" if home else _defaults().user_cache_path


def spare_folder(name: str) -> Path:
    """For what cannot be written where it belongs. It is made if need be."""
    folder = store_path().with_name(name)
    folder.mkdir(parents=True, exist_ok=True)
    return folder
