"""Pictures as cameras and editors really save them."""

import subprocess
import sys
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from rules.refusal import Refusal
from tableside.porting.pictures import reading

RED = (200, 30, 30)


def saved(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def read(content):
    return [
        Image.open(BytesIO(each)) for each in reading.read_picture(BytesIO(content), len(content))
    ]


def claiming(width, height, **options):
    """A small JPEG whose header says that it is this large."""
    content = saved(Image.new("RGB", (16, 16)), "JPEG", **options)
    size = height.to_bytes(2, "big") + width.to_bytes(2, "big")
    return content.replace(b"\x08\x00\x10\x00\x10", b"\x08" + size, 1)


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *(("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "P"), ("PNG", "RGBA")),
        *(("GIF", "P"), ("WEBP", "RGB"), ("AVIF", "RGB"), ("HEIF", "RGB")),
    ],
)
def test_every_kind_of_picture_keeps_its_colour(kind, mode):
    drawn = Image.new("RGB", (96, 64), RED).convert(mode, palette=Image.Palette.ADAPTIVE)
    image, _ = read(saved(drawn, kind))
    assert (image.format, image.size) == ("WEBP", (96, 64))
    assert image.getpixel((40, 40))[:3] == pytest.approx(RED, abs=8)


def test_a_large_picture_is_kept_at_1920_pixels_with_a_thumbnail_and_no_seams():
    image, thumbnail = read(saved(Image.new("RGB", (4001, 2001), RED), "PNG"))
    assert (image.size, thumbnail.size) == ((1920, 960), (480, 240))
    assert image.getchannel("R").getextrema() == pytest.approx((200, 200), abs=8)


def test_sixteen_bit_grey_stays_grey():
    image, _ = read(saved(Image.new("I;16", (32, 32), 0x4000), "PNG"))
    assert image.getpixel((9, 9)) == pytest.approx((64, 64, 64), abs=2)


def test_what_is_transparent_stays_so():
    image, _ = read(saved(Image.new("RGBA", (32, 32)), "PNG"))
    assert image.getpixel((9, 9))[3] == 0


@pytest.mark.parametrize("kind", ["JPEG", "HEIF"])
def test_a_photo_is_turned_upright_and_loses_its_location(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
    image, _ = read(saved(Image.new("RGB", (96, 64)), kind, exif=exif.tobytes()))
    assert (image.size, dict(image.getexif())) == ((64, 96), {})


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"%PDF-1.7", "isn’t a whole JPEG"),
        (saved(Image.effect_noise((96, 64), 50), "HEIF")[:-900], "isn’t a whole JPEG"),
        (claiming(15000, 14000), "at most 200 megapixels"),
        (claiming(8000, 7000, progressive=True), "at most 50 megapixels"),
    ],
    ids=["no picture", "cut off", "baseline", "progressive"],
)
def test_a_wrong_or_huge_file_is_refused_with_its_cause(content, why):
    with pytest.raises(Refusal, match=why):
        read(content)


def test_a_server_without_heic_says_so(monkeypatch):
    monkeypatch.setattr(reading, "FORMATS", ["JPEG"])
    with pytest.raises(Refusal, match="can’t read HEIC"):
        read(saved(Image.new("RGB", (96, 64)), "HEIF"))


MEASURE = """
import django, os, sys
from concurrent.futures import ThreadPoolExecutor
django.setup()
from tableside.porting.pictures.reading import read_picture
with ThreadPoolExecutor(3) as requests:
    list(requests.map(lambda _: read_picture(open(sys.argv[1], "rb"), 1), range(3)))
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


@pytest.mark.journey
@pytest.mark.skipif(sys.platform != "linux", reason="It reads the peak from /proc.")
@pytest.mark.parametrize(
    ("kind", "mode", "size"), [("PNG", "RGBA", (7000, 7000)), ("JPEG", "L", (16320, 12240))]
)
def test_several_of_the_largest_pictures_at_once_take_under_500_mb(tmp_path, kind, mode, size):
    Image.new(mode, size).save(file := tmp_path / "large", kind, compress_level=1)
    peak = subprocess.check_output([sys.executable, "-c", MEASURE, file], text=True)
    assert int(peak) < 500 * 1024
