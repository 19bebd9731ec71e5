"""Django settings. docs/hosting.md lists the environment variables that change them."""

from tableside.settings.accounts import *
from tableside.settings.core import *
from tableside.settings.database import *
from tableside.settings.games import *
from tableside.settings.logs import *
from tableside.settings.security import *
