"""Every reader and writer of users' files, with its limits: a folder or a module for each kind."""
