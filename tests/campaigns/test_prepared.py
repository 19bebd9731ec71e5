from campaigns.models import Entry
from campaigns.prepared import prepared


def between(campaign, *seqs):
    return Entry.objects.filter(campaign=campaign, seq__gt=1, seq__in=seqs).order_by("seq")


def test_a_prepared_query_finds_what_its_queryset_does_whatever_it_was_asked_before(plain):
    kept, campaign = prepared(between), plain.campaign.pk
    for seqs, found in [((2, 3), 2), ((4, 1), 1), ((3, 3), 1), ((2,), 1), ((2, 2**40), 1)]:
        rows = [(row.pk, row.at, row.payload, row.quiet) for row in kept(campaign, *seqs)]
        assert rows == list(between(campaign, *seqs).values_list("pk", "at", "payload", "quiet"))
        assert len(rows) == found
    assert kept(campaign + 1, 2, 3) == kept(campaign) == []
