"""Keeping a campaign's pictures, and saying who may see one."""

from hashlib import sha256
from typing import Any, NamedTuple

from django.db.models import QuerySet, Sum
from django.db.models.functions import Length

from campaigns.log.labels import logged_models
from campaigns.models import Campaign, Picture, Pictured
from campaigns.models.picture import MAX_STORED
from campaigns.viewers import Viewer
from rules.refusal import Refusal


class Encoded(NamedTuple):
    """A picture as it is stored. A portrait is too small to need a thumbnail."""

    image: bytes
    thumbnail: bytes = b""

    def row(self, campaign: Campaign) -> Picture:
        return Picture(
            campaign=campaign,
            is_portrait=not self.thumbnail,
            digest=sha256(self.image).hexdigest(),
            **self._asdict(),
        )


def keep(campaign: Campaign, encoded: Encoded) -> Picture:
    """The same picture, added twice, is stored once."""
    picture, kept = encoded.row(campaign), Picture.objects.filter(campaign=campaign)
    if same := kept.filter(digest=picture.digest, is_portrait=picture.is_portrait).only("pk"):
        return same[0]
    needed = len(encoded.image) + len(encoded.thumbnail)
    if _size(kept) + needed > MAX_STORED:
        _unused(campaign).update(image=b"", thumbnail=b"", digest="")
    if _size(kept) + needed > MAX_STORED:
        raise Refusal("A campaign holds at most 150 MB of pictures. Remove some to make room.")
    picture.save()
    return picture


def may_see(campaign: Campaign, viewer: Viewer, picture: Picture) -> bool:
    if viewer.is_gm or picture.is_portrait or picture.pk == campaign.picture_id:
        return True
    holders = (model.of(campaign).filter(picture=picture) for model in _holders())
    return any(row.is_visible(viewer) for rows in holders for row in rows)


def _holders() -> list[Any]:
    return [model for model in logged_models().values() if issubclass(model, Pictured)]


def _size(pictures: QuerySet[Picture]) -> int:
    return int(pictures.aggregate(size=Sum(Length("image") + Length("thumbnail")))["size"] or 0)


def _unused(campaign: Campaign) -> QuerySet[Picture]:
    """Those that only an undo could bring back."""
    used = {campaign.picture_id or 0}
    for model in _holders():
        used.update(model.of(campaign).exclude(picture=None).values_list("picture", flat=True))
    return Picture.objects.filter(campaign=campaign, is_portrait=False).exclude(pk__in=used)
