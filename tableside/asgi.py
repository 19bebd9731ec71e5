import gc
import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tableside.settings")
_django = get_wsgi_application()

from tableside.live.handoff import Application  # noqa: E402 (it needs the apps loaded)

application = Application(_django)
# What start-up made lives for good, so the collector needn't keep looking at it.
gc.freeze()
