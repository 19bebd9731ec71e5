"""Senders that really run side by side, each on its own database connection."""

import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from campaigns.games import GRIMWILD
from tests.cast import Cast


@pytest.mark.journey
def test_three_workers_send_each_roll_once_and_in_order_while_play_goes_on(
    transactional_db, discord
):
    discord.connect(cast := Cast(GRIMWILD))
    done, notes = threading.Event(), [f"roll {number}" for number in range(30)]

    def work():
        sender = discord.new_sender()
        while sender.under_way or not done.is_set():
            sender.step()
            time.sleep(0.005)
        connection.close()

    with ThreadPoolExecutor() as threads:
        workers = [threads.submit(work) for _ in range(3)]
        try:
            for note in notes:
                cast.ada.does("free-dice", notation="d6", note=note)
        finally:
            done.set()
    for worker in workers:
        worker.result()
    assert discord.texts, "the workers sent nothing"
    assert [re.search("“(.*)”", text)[1] for text in discord.after()] == notes
