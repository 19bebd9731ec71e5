"""Time and memory of exporting and importing one campaign, printed as JSON."""

import json
import sys
import tempfile
import time

import django
import psutil

django.setup()

from tableside.models import User
from tableside.porting.campaign.exporting import export
from tableside.porting.campaign.importing import import_campaign


def main(campaign_id: int) -> None:
    process, user = psutil.Process(), User.new_guest("Importer")
    at_rest = peak = process.memory_info().rss
    with tempfile.TemporaryFile() as file:
        began = time.perf_counter()
        for chunk in export(campaign_id):
            file.write(chunk)
            peak = max(peak, process.memory_info().rss)
        exported = time.perf_counter()
        for _ in import_campaign(file, (user.name, user.pk)):
            peak = max(peak, process.memory_info().rss)
    seconds = {"export": exported - began, "import": time.perf_counter() - exported}
    json.dump({**seconds, "memory": (peak - at_rest) / 2**20}, sys.stdout)


if __name__ == "__main__":
    main(int(sys.argv[1]))
