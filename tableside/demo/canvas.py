"""A few brushes for the demo's pictures. A canvas is 160 units wide and 90 high."""

import math
import random
from collections.abc import Iterable
from itertools import pairwise

from PIL import Image, ImageColor, ImageDraw, ImageFilter

UNIT = 12  # pixels
WIDTH, HEIGHT = 160, 90
Point = tuple[float, float]

# White in the middle, and fading to nothing at the edge.
_SPOT = Image.radial_gradient("L").point(lambda far: int(255 * max(0, 1 - far / 180) ** 2))


class Canvas:
    """Colours are written as in CSS, and those with an alpha let the paint below show."""

    def __init__(self, *sky: str) -> None:
        self.image = Image.new("RGB", (WIDTH * UNIT, HEIGHT * UNIT))
        self._draw = ImageDraw.Draw(self.image, "RGBA")
        self.between = random.Random(sky[0]).uniform
        self.wash(0, HEIGHT, *sky)

    def wash(self, top: float, bottom: float, *colours: str) -> None:
        """A band that runs through these colours, from top to bottom."""
        first, rows = int(top * UNIT), (bottom - top) * UNIT / (len(colours) - 1)
        for at, (upper, lower) in enumerate(pairwise(colours)):
            ends = [ImageColor.getcolor(each, "RGBA") for each in (upper, lower)]
            for row in range(int(at * rows), int((at + 1) * rows)):
                mix = row / rows - at
                shade = tuple(int(a + (b - a) * mix) for a, b in zip(*ends, strict=True))
                self._draw.rectangle((0, first + row, WIDTH * UNIT, first + row), shade)

    def shape(self, colour: str, *points: Point) -> None:
        self._draw.polygon(_pixels(points), colour)

    def box(self, colour: str, left: float, top: float, width: float, height: float) -> None:
        self._draw.rectangle(_pixels([(left, top), (left + width, top + height)]), colour)

    def disc(self, colour: str, x: float, y: float, wide: float, high: float = 0) -> None:
        high = high or wide
        self._draw.ellipse(_pixels([(x - wide, y - high), (x + wide, y + high)]), colour)

    def line(self, colour: str, width: float, *points: Point) -> None:
        self._draw.line(_pixels(points), colour, max(1, int(width * UNIT)), "curve")

    def glow(self, colour: str, x: float, y: float, wide: float, high: float = 0) -> None:
        size = (int(2 * wide * UNIT), int(2 * (high or wide) * UNIT))
        strength = int(colour[7:] or "ff", 16) / 255
        mask = _SPOT.point(lambda shade: int(shade * strength))
        corner = (int(x * UNIT - size[0] / 2), int(y * UNIT - size[1] / 2))
        self.image.paste(colour[:7], corner, mask.resize(size, Image.Resampling.BILINEAR))

    def arch(self, colour: str, x: float, top: float, half: float, bottom: float) -> None:
        """A pointed one, `half` wide to either side of `x`."""
        turns = [math.pi / 3 * step / 12 for step in range(13)]
        side = [(2 * math.cos(turn) - 1, math.sqrt(3) - 2 * math.sin(turn)) for turn in turns]
        outline = [*side, *((-across, down) for across, down in reversed(side))]
        curve = [(x + half * across, top + half * down) for across, down in outline]
        self.shape(colour, (x + half, bottom), *curve, (x - half, bottom))

    def ridge(self, colour: str, level: float, rise: float) -> None:
        """Hills or mountains, down to the foot of the canvas."""
        heights = [level + self.between(-rise, rise) for _ in range(8)]
        for _ in range(5):
            rise *= 0.46
            middles = [(a + b) / 2 + self.between(-rise, rise) for a, b in pairwise(heights)]
            heights = [each for pair in zip(heights, middles, strict=False) for each in pair]
        skyline = [(WIDTH * at / (len(heights) - 1), y) for at, y in enumerate(heights)]
        self.shape(colour, (0, HEIGHT), *skyline, (WIDTH, HEIGHT))

    def specks(self, colour: str, count: int, corner: Point, opposite: Point) -> None:
        for _ in range(count):
            x, y = (self.between(*ends) for ends in zip(corner, opposite, strict=True))
            self.disc(f"{colour}{int(self.between(50, 230)):02x}", x, y, self.between(0.05, 0.17))

    def clouds(self, colour: str, top: float, bottom: float) -> None:
        for _ in range(12):
            x, y = self.between(0, WIDTH), self.between(top, bottom)
            self.glow(colour, x, y, self.between(20, 45), self.between(1.2, 3.5))

    def water(self, level: float, tint: str, deep: str, glint: str, light: float) -> None:
        """All below `level` mirrors what is above, and glints under a light that far across."""
        top = int(level * UNIT)
        for row in range(0, HEIGHT * UNIT - top, 2):
            source = max(0, top - row - 2)
            sway = (1 + row / 28) * (math.sin(row**0.8 / 1.3) + self.between(-0.5, 0.5))
            strip = self.image.crop((0, source, WIDTH * UNIT, source + 2))
            self.image.paste(strip, (0, top + row))
            self.image.paste(strip, (int(sway), top + row))
        self.wash(level, HEIGHT, tint, deep)
        for _ in range(150):
            near = self.between(0, 1) ** 1.8
            x = light + self.between(-1, 1) * self.between(0, 7 + 34 * near)
            y = level + 0.4 + near * (HEIGHT - level)
            self.disc(glint, x, y, self.between(0.4, 1.2 + 4 * near), 0.05 + near / 9)

    def finished(self) -> Image.Image:
        """Pillow draws hard edges, which a slight blur smooths."""
        return self.image.filter(ImageFilter.BoxBlur(0.8))


def _pixels(points: Iterable[Point]) -> list[Point]:
    return [(x * UNIT, y * UNIT) for x, y in points]
