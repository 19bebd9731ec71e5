from io import BytesIO
from typing import IO, Any

from django import forms
from django.utils.translation import gettext_lazy as _
from PIL import Image, ImageOps

from characters.roster.forms import ForCharacter
from rules.refusal import Refusal

MAX_BYTES = 15 * 1024 * 1024
MAX_PIXELS = 50_000_000
SIDE = 256


def shrink(file: IO[bytes], size: int) -> bytes:
    """Re-encode a picture as a small square WebP, which also drops whatever else the file held."""
    if size > MAX_BYTES:
        raise Refusal("A portrait can be at most 15 MB.")
    try:
        with Image.open(file, formats=["JPEG", "PNG", "WEBP", "GIF", "AVIF"]) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.draft(None, (2 * SIDE, 2 * SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
            small = ImageOps.fit(upright, (SIDE, SIDE), centering=(0.5, 0.3))
    except Image.DecompressionBombError:
        raise Refusal("A portrait can have at most 50 megapixels.") from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("That file isn’t a whole JPEG, PNG, WebP, AVIF or GIF picture.") from None
    encoded = BytesIO()
    small.save(encoded, "WEBP", quality=80)
    return encoded.getvalue()


def check_shrunk(image: bytes) -> bytes:
    """Keep a picture that is already as we store them, since re-encoding it would blur it."""
    small = shrink(BytesIO(image), len(image))
    with Image.open(BytesIO(image)) as opened:
        return (
            image
            if (opened.format, opened.size) == ("WEBP", (SIDE, SIDE))
            and len(image) < 10 * len(small)
            else small
        )


class SetPortrait(ForCharacter):
    title = _("Portrait of %(name)s")
    image = forms.FileField(
        label=_("Picture"),
        help_text=_("Save without a picture to remove the portrait."),
        required=False,
        widget=forms.FileInput({"accept": "image/*"}),
    )

    def arguments(self) -> dict[str, Any]:
        file = self.cleaned_data["image"]
        return {"image": shrink(file, file.size) if file else None}
