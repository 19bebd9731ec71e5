"""Reading an uploaded picture. Re-encoding it drops whatever else it held, such as a location."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from io import BytesIO
from typing import IO

from PIL import ExifTags, Image, ImageCms, ImageOps
from PIL.JpegImagePlugin import JpegImageFile

from campaigns.pictures import Encoded
from rules.refusal import Refusal
from tableside.porting.files import MB

MAX_BYTES = 40 * MB
MAX_PIXELS = 50_000_000
MAX_JPEG_PIXELS = 200_000_000  # a baseline JPEG can be decoded at an eighth of its size
SIDE, THUMBNAIL, PORTRAIT = 1920, 480, 256
BAND = 64  # rows of the result that are converted at once
FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "AVIF"]

# pillow-heif has no build for 32-bit machines.
with suppress(ImportError):
    from pillow_heif import register_heif_opener

    register_heif_opener(thumbnails=False)
    FORMATS.append("HEIF")

Image.MAX_IMAGE_PIXELS = None  # `_check_size` has the limits

# One at a time, and in one thread, which reuses the memory that the last picture took.
_worker = ThreadPoolExecutor(1, "pictures")


def read_picture(file: IO[bytes], size: int) -> Encoded:
    return _worker.submit(lambda: encode(_read(file, size))).result()


def read_portrait(file: IO[bytes], size: int) -> bytes:
    return _worker.submit(lambda: _portrait(_read(file, size))).result()


def read_stored(content: bytes, *, is_portrait: bool) -> Encoded:
    """One from an export is kept if it is as we store them, since re-encoding would blur it."""
    return _worker.submit(_read_stored, content, is_portrait).result()


def _read_stored(content: bytes, is_portrait: bool) -> Encoded:
    image = _read(BytesIO(content), len(content))
    with Image.open(BytesIO(content), formats=FORMATS) as found:
        is_ours = (found.format, found.size) == ("WEBP", image.size) and not found.getexif()
    if not is_portrait:
        return Encoded(content, _thumbnail(image)) if is_ours else encode(image)
    small = _portrait(image)
    is_ours &= image.size == (PORTRAIT, PORTRAIT) and len(content) < 10 * len(small)
    return Encoded(content if is_ours else small)


def encode(image: Image.Image) -> Encoded:
    return Encoded(_webp(image), _thumbnail(image))


def _thumbnail(image: Image.Image) -> bytes:
    small = image.copy()
    small.thumbnail((THUMBNAIL, THUMBNAIL))
    return _webp(small)


def _portrait(image: Image.Image) -> bytes:
    return _webp(ImageOps.fit(image, (PORTRAIT, PORTRAIT), centering=(0.5, 0.3)))


def _webp(image: Image.Image) -> bytes:
    image.save(encoded := BytesIO(), "WEBP", quality=80, method=2)
    return encoded.getvalue()


def _read(file: IO[bytes], size: int) -> Image.Image:
    if size > MAX_BYTES:
        raise Refusal("A picture can be at most 40 MB.")
    if "HEIF" not in FORMATS and file.read(12)[4:] in (b"ftypheic", b"ftypheix", b"ftypmif1"):
        raise Refusal("This server can’t read HEIC. Save the picture as a JPEG, and try again.")
    try:
        return _decode(file)
    except Refusal:
        raise
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise Refusal(
            "That file isn’t a whole JPEG, PNG, WebP, HEIC, AVIF or GIF picture."
        ) from None


def _decode(file: IO[bytes]) -> Image.Image:
    """Upright, in sRGB, and no larger than is kept."""
    with closing(Image.open(file, formats=FORMATS)) as image:  # `close` frees the pixels
        _check_size(image)
        scale = SIDE / max(image.size)
        image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
        small = _reduced(image)
        small.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
        # An iPhone's colours look dull when its profile is merely dropped.
        if (profile := image.info.get("icc_profile")) and image.mode in ("RGB", "RGBA"):
            with suppress(ImageCms.PyCMSError):
                usual = ImageCms.createProfile("sRGB")
                ImageCms.profileToProfile(small, BytesIO(profile), usual, inPlace=True)
        turn = ExifTags.Base.Orientation
        small.getexif()[turn] = image.getexif().get(turn, 1)
    ImageOps.exif_transpose(small, in_place=True)
    return small


def _check_size(image: Image.Image) -> None:
    baseline = isinstance(image, JpegImageFile) and not image.info.get("progressive")
    most = MAX_JPEG_PIXELS if baseline else MAX_PIXELS
    if image.width * image.height > most:
        raise Refusal(
            "That picture is {width} by {height} pixels. One of its kind can have at most "
            "{most} megapixels.",
            width=image.width,
            height=image.height,
            most=most // 1_000_000,
        )


def _reduced(image: Image.Image) -> Image.Image:
    """A band at a time, since converting the whole would take as much memory again, or more."""
    factor, (width, height) = max(1, max(image.size) // SIDE), image.size
    mode = "RGBA" if image.has_transparency_data else "RGB"
    small = Image.new(mode, (-(-width // factor), -(-height // factor)))
    for top in range(0, height, BAND * factor):
        band = image.crop((0, top, width, min(height, top + BAND * factor)))
        if band.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
            band = band.convert("I").point(lambda shade: shade / 257).convert("L")
        small.paste(band.convert(mode).reduce(factor), (0, top // factor))
    return small
