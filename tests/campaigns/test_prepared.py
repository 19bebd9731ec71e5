from django.db.models.functions import Length

from campaigns.models import Entry, Seat
from campaigns.prepared import Text, prepared


def between(campaign, *seqs):
    return Entry.objects.filter(campaign=campaign, seq__gt=1, seq__in=seqs).order_by("seq")


def test_a_prepared_query_finds_what_its_queryset_does_whatever_it_was_asked_before(plain):
    kept, campaign = prepared(between), plain.campaign.pk
    for seqs, found in [((2, 3), 2), ((4, 1), 1), ((3, 3), 1), ((2,), 1), ((2, 2**40), 1)]:
        rows = [(row.pk, row.at, row.payload, row.quiet) for row in kept(campaign, *seqs)]
        assert rows == list(between(campaign, *seqs).values_list("pk", "at", "payload", "quiet"))
        assert len(rows) == found
    assert kept(campaign + 1, 2, 3) == kept(campaign) == []


def test_a_prepared_query_takes_text_and_brings_relations_and_annotations(
    plain, django_assert_num_queries
):
    seats = Seat.objects.select_related("campaign").annotate(letters=Length("name"))
    kept, campaign = prepared(lambda name: seats.filter(name=name)), plain.campaign
    with django_assert_num_queries(3):
        [gm], [ada], nobody = (kept(Text(name)) for name in ("Morgan", "Ada", "%s' OR 1"))
        assert (gm.letters, ada.letters, nobody) == (6, 3, [])
        assert (ada.campaign.created_at, ada.campaign.data) == (campaign.created_at, campaign.data)
