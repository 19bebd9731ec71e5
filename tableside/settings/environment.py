"""What the other settings files read."""

import environ

from tableside.data_folder import data_folder

env = environ.Env()

DATA_DIR = data_folder()
