"""`make bench`: the real server, measured beside baselines from the same run."""
