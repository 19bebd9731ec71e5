from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """Someone who can sign in. A guest is a user without a password."""
