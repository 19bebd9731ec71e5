from tableside.settings import *

ROOT_URLCONF = "bench.baselines"
# The highest rate is found with a few players each acting far faster than a person could.
ACTIONS_PER_SECOND = 100_000
