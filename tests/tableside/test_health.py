from django.db import OperationalError, connection


def test_healthz_answers_when_the_database_does(client, db):
    assert client.get("/healthz").status_code == 200


def test_healthz_fails_when_the_database_does(client, db):
    def fail(*args):
        raise OperationalError

    with connection.execute_wrapper(fail):
        assert client.get("/healthz").status_code == 503
