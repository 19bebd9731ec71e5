"""Moving a campaign from 1.4 to the Community Edition."""
