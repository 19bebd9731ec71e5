"""The pictures of the demo's scenes. Each keeps its subject clear of the display's cards."""

import math
from collections.abc import Callable
from functools import cache

from campaigns.pictures import Encoded
from tableside.demo.canvas import Canvas, Point
from tableside.porting.pictures.reading import encode

Painting = Callable[[], Canvas]


@cache
def painted(painting: Painting) -> Encoded:
    return encode(painting().finished())


def _houses(art: Canvas, ink: str, lamp: str, ground: float, size: float, *places: float) -> None:
    for x in places:
        wide, high = size * art.between(0.8, 1.2), size * art.between(0.7, 1.4)
        floor = ground - size * 0.45
        eaves, lean = floor - high, art.between(-0.1, 0.1) * size
        for leg in (0.08, 0.5, 0.92):
            art.line(ink, size / 22, (x + wide * leg, floor), (x + wide * leg + lean, ground))
        art.box(ink, x, eaves, wide, high)
        peak = (x + wide / 2 + lean, eaves - size * 0.6)
        art.shape(ink, (x - size / 8, eaves + 0.1), peak, (x + wide + size / 8, eaves + 0.1))
        art.box(ink, x + wide * 0.7, eaves - size * 0.55, size / 8, size / 2)
        if lamp:
            art.glow(f"{lamp}66", x + wide * 0.4, eaves + high * 0.4, size * 0.6)
            art.box(lamp, x + wide * 0.3, eaves + high * 0.25, size / 6, size / 4)


def _church(art: Canvas, ink: str, lamp: str, x: float, ground: float) -> None:
    art.box(ink, x - 4, ground - 27, 8, 27)
    art.shape(ink, (x - 4.8, ground - 27), (x + 0.6, ground - 44), (x + 4.8, ground - 27))
    art.shape(ink, (x, ground), (x, ground - 16), (x + 19, ground - 15), (x + 24, ground - 8))
    art.shape(ink, (x - 8, ground), (x - 4, ground - 13), (x + 23, ground - 9), (x + 24, ground))
    art.glow(f"{lamp}77", x, ground - 22, 6)
    art.arch(lamp, x, ground - 25, 1.4, ground - 19.5)
    for bay in (8, 13, 18):
        art.arch(f"{lamp}55", x + bay, ground - 8, 0.9, ground - 3)


def _gulls(art: Canvas, ink: str, x: float, y: float) -> None:
    for _ in range(9):
        at, up, wing = x + art.between(-16, 16), y + art.between(-6, 6), art.between(0.5, 1.1)
        tips = [(at + wing * side, up - wing * 0.45) for side in (-1, 1)]
        art.line(ink, 0.17, tips[0], (at, up), tips[1])


def mudflats() -> Canvas:
    art = Canvas("#1d2747", "#4f4a72", "#c4797c", "#fbc98a", "#fbc98a")
    art.specks("#ffffff", 60, (0, 0), (160, 20))
    art.glow("#ffe2a8", 74, 52, 60, 36)
    art.disc("#fff4d2", 74, 50, 5.5)
    art.clouds("#f7b39a99", 22, 46)
    art.ridge("#a5707f", 56, 2)
    _houses(art, "#6d4f6c", "", 58, 3.2, *range(6, 62, 6), *range(122, 160, 6))
    _church(art, "#30263f", "#fbc98a", 94, 58)
    _houses(art, "#30263f", "", 58, 5.5, 14, 24, 36, 47, 124, 136)
    _gulls(art, "#30263f", 66, 30)
    art.water(58, "#5a456855", "#191428e6", "#ffe9bd88", 74)
    for _ in range(26):
        near = art.between(0.1, 1)
        art.disc("#241c33aa", art.between(0, 160), 59 + 31 * near, 6 + 20 * near, 0.15 + near / 2)
    return art


def nave() -> Canvas:
    art = Canvas("#08161b", "#14343b", "#2a5c5e", "#14343b")
    for half, top, stone in ((46, -40, "#10292f"), (35, -20, "#183a40"), (25, -4, "#235054")):
        art.arch("#4d8a86", 88, top - 0.6, half + 0.4, 62)
        art.arch(stone, 88, top, half, 62)
    art.glow("#8fd6c6cc", 88, 34, 44, 42)
    art.arch("#0f262c", 88, 11, 12, 52)
    art.arch("#d5f0d8", 88, 12.6, 11, 51)
    art.glow("#fff8d6", 88, 28, 11, 17)
    for x in (80.6, 88, 95.4):
        art.arch("#0f262c", x, 29, 3.8, 51)
        art.arch("#b9e4cf", x, 30.2, 3.1, 50.5)
        art.box("#0f262c", x - 3.2, 42, 6.4, 0.25)
    art.disc("#0f262c", 88, 23.5, 5.4)
    for petal in range(8):
        turn = petal * math.pi / 4
        art.disc("#f4dc9a", 88 + 3.5 * math.cos(turn), 23.5 + 3.5 * math.sin(turn), 1.15)
    art.disc("#e58f6a", 88, 23.5, 1.7)
    for x in (81, 88, 95):
        art.shape("#d5f0d812", (x - 3, 33), (x + 3, 33), (3 * x - 168, 62), (3 * x - 188, 62))
    for far, wide, ink in ((26, 3, "#14333a"), (38, 5, "#0d2329"), (58, 9, "#071418")):
        for side in (-1, 1):
            x = 88 + side * far
            art.box(ink, x - wide / 2, 0, wide, 62)
            art.box("#6fb3aa44", x - side * wide / 2 - 0.15, 0, 0.3, 62)
            art.box(ink, x - wide * 0.7, 44 - far * 0.45, wide * 1.4, wide / 3)
    for x in (16, 41, 135):
        art.arch("#5fa39a33", x, 30, 2.2, 48)
    art.line("#061114", 0.4, *((107 - (y / 24) ** 2, y) for y in range(0, 52, 3)))
    art.disc("#061114", 102.5, 51.5, 0.6, 1.6)
    art.specks("#d5f0d8", 90, (62, 14), (114, 60))
    art.water(62, "#12363b66", "#040d10e6", "#d5f0d877", 88)
    for x, y, tilt in ((104, 66, -1.2), (126, 70, 1.6), (58, 65, 0.8)):
        art.shape("#061114", (x, y), (x + 0.6, y - 3), (x + 14, y - 3 + tilt), (x + 15, y + 0.3))
        art.line("#6fb3aa88", 0.15, (x + 0.6, y - 3), (x + 14, y - 3 + tilt))
    return art


def loft() -> Canvas:
    art, ink = Canvas("#101a33", "#2b4370", "#7d8fb5", "#2b4370"), "#0a0c16"
    art.specks("#ffffff", 240, (0, 0), (160, 56))
    art.glow("#dfe6ffcc", 90, 42, 48)
    art.disc("#f3f0dc", 90, 40, 23)
    art.clouds("#c5cfee66", 44, 62)
    art.ridge("#27365a", 66, 3)
    for x in (0, 44, 130):
        art.box(ink, x, 0, 6, 90)
        art.line(ink, 2.4, (x - 12, 8), (x + 3, 25), (x + 18, 8))
    art.box(ink, 0, 0, 160, 10)
    art.box(ink, 88.5, 9, 3, 9)
    side = [(0, 16), (4, 16.6), (7, 19), (8.3, 24), (9, 32), (10.6, 38), (14, 43), (14, 44.5)]
    art.shape("#231d1c", *((90 + x, y) for x, y in side), *((90 - x, y) for x, y in side[::-1]))
    art.line("#b58a4c", 0.3, *((90 + x * 0.88, y + 0.4) for x, y in side[1:-1]))
    art.line("#6e5433", 0.3, (79.6, 39), (100.4, 39))
    art.disc(ink, 90, 45.4, 1.6)
    art.wash(72, 90, "#171b30", ink)
    art.glow("#9aa8d655", 90, 75, 40, 4)
    art.disc(ink, 90, 56.5, 2, 2.4)
    art.shape(ink, (88, 57), (86.4, 61), (86, 66), (82, 73), (99, 73), (94, 66), (93.4, 60.5))
    art.glow("#ffc877cc", 103, 70, 9)
    art.box("#ffe3a6", 102.3, 70, 1.4, 2.4)
    return art


def sedgewick() -> Canvas:
    art = Canvas("#24495c", "#5f9098", "#e6cf9f", "#f6c07c", "#f6c07c")
    art.glow("#fff0c4", 84, 44, 56, 38)
    art.disc("#fff8e0", 84, 42, 6.5)
    art.clouds("#fff0d488", 14, 42)
    art.ridge("#b4ac94", 53, 4)
    _houses(art, "#7c8684", "", 59, 4.5, *range(0, 160, 7))
    art.wash(50, 60, "#f6d9a400", "#f6d9a4aa")
    _houses(art, "#1f3038", "#ffc877", 60, 9, 2, 16, 29, 43, 57, 98, 112, 125, 139, 152)
    art.box("#1f3038", 0, 55.6, 160, 0.6)
    _gulls(art, "#1f3038", 92, 26)
    art.water(60, "#2f566166", "#0c1c24e6", "#fff0c488", 84)
    return art


def night_train() -> Canvas:
    art, ink = Canvas("#0c1230", "#27306a", "#7a5f9a", "#e0938c"), "#0b0d20"
    art.specks("#ffffff", 260, (0, 0), (160, 40))
    art.glow("#d9d4ffaa", 92, 22, 36)
    art.disc("#f6efd8", 92, 22, 7)
    for rock, foot, rise in (("#5b5590", 44, 13), ("#3b3c72", 56, 10), ("#232650", 70, 8)):
        art.ridge(rock, foot, rise)
        art.wash(foot, 90, "#b790b400", "#b790b455")
    art.box(ink, 0, 46, 160, 2.6)
    for x in range(-4, 170, 17):
        bend = [
            (8.5 - 7 * math.cos(at * math.pi / 12), 7 * math.sin(at * math.pi / 12))
            for at in range(13)
        ]
        curve = [(x + across, 56 - up) for across, up in bend]
        art.shape(
            ink,
            (x, 90),
            (x, 48),
            (x + 17, 48),
            (x + 17, 90),
            (x + 16, 90),
            *curve[::-1],
            (x + 1, 90),
        )
    for puff in range(26):
        level = 35 - 2.3 * math.sqrt(puff) + art.between(-0.7, 0.7)
        art.glow("#d8cfee77", 112 - 2.6 * puff, level, 3 + puff / 3, 2.4 + puff / 6)
    for x in range(8, 98, 15):
        art.box(ink, x, 39.6, 14, 5.2)
        art.disc(ink, x + 7, 39.7, 7.2, 0.8)
        art.glow("#ffc87744", x + 7, 42, 10, 4)
        for pane in range(5):
            art.box("#7fc4ff" if x == 53 else "#ffd58e", x + 1.2 + 2.5 * pane, 40.8, 1.5, 1.7)
    art.box(ink, 98, 38.4, 5.5, 6.4)
    art.box("#ff9d5c", 99.6, 39.6, 2.2, 1.8)
    art.shape(ink, (103, 40.4), (114.6, 40.4), (115.4, 43), (118, 46), (103, 45))
    art.shape(ink, (111.6, 41), (110.8, 36.6), (113.8, 36.6), (113, 41))
    for x in range(10, 115, 3):
        art.disc(ink, x, 45.1, 1)
    art.shape("#ffe9b033", (115, 41.4), (140, 37), (140, 46), (115, 42))
    art.glow("#ffe9b0", 115.4, 41.7, 3.5)
    art.shape(ink, (130, 90), (135, 52), (137, 38), (144, 31), (149, 19), (160, 10), (160, 90))
    art.specks("#ffb066", 50, (84, 28), (112, 38))
    for _ in range(200):
        across, down = art.between(0, 165), art.between(0, 90)
        art.line("#d9d4ff30", 0.1, (across, down), (across - 2.6, down + 1.2))
    art.wash(62, 90, "#0b0d2000", "#0b0d20cc")
    return art


def car_nine() -> Canvas:
    art = Canvas("#070a18", "#111a3a", "#070a18")

    def seen(across: float, down: float, far: float) -> Point:
        return 90 + across / far, 40 + down / far

    art.shape("#2c1730", seen(-22, 50, 1), seen(22, 50, 1), seen(22, 50, 6), seen(-22, 50, 6))
    art.glow("#4f8fffcc", 90, 40, 52, 40)
    art.arch("#9fd0ff", 90, 30, 4.4, 48.4)
    art.disc("#070a18", 90, 37.5, 1.3, 1.6)
    art.shape("#070a18", (88, 39.4), (92, 39.4), (92.8, 48.4), (87.2, 48.4))
    for far in (5.0, 3.7, 2.7, 1.95, 1.4, 1):
        roof = [(-76, 52), (-76, -30), (-56, -44), (0, -50), (56, -44), (76, -30), (76, 52)]
        art.line("#050713", 2.4 / far, *(seen(*point, far) for point in roof))
        for side in (-1, 1):
            blind = [(-24, 1.06), (-24, 1.28), (6, 1.28), (6, 1.06)]
            art.shape("#41629e99", *(seen(76 * side, y, far * z) for y, z in blind))
            seat = [(28, 52), (28, 20), (33, 14), (76, 14), (76, 52)]
            art.shape("#0a0d20", *(seen(x * side, y, far) for x, y in seat))
            art.line("#4a6db0", 0.35 / far, *(seen(x * side, y, far) for x, y in seat[:4]))
            lamp = seen(46 * side, -24, far)
            art.line("#050713", 0.4 / far, seen(46 * side, -45, far), lamp)
            art.glow("#62a8ffcc", *lamp, 17 / far)
            art.disc("#dff0ff", *lamp, 1.7 / far, 2.3 / far)
    art.specks("#9fd0ff", 110, (40, 10), (140, 70))
    return art


def engine() -> Canvas:
    art, iron = Canvas("#0d0909", "#24130f", "#120a09"), "#150d0c"
    art.glow("#c2501ecc", 90, 50, 78, 58)
    pipes: list[Point] = [(30, 26), (46, 40), (134, 32), (148, 50)]
    for x, y in pipes:
        art.line(iron, 2.2, (x, 90), (x, y + 4), (x + (4 if x < 90 else -4), y), (90, y))
    art.disc("#8a4a22", 90, 48, 34.5)
    art.disc("#241411", 90, 48, 34)
    for rivet in range(40):
        turn = rivet * math.pi / 20
        art.disc("#a9642e", 90 + 31.5 * math.cos(turn), 48 + 31.5 * math.sin(turn), 0.5)
    for x, y, needle in ((76, 28, 1.8), (90, 23.5, 2.6), (104, 28, 2.2)):
        art.disc("#b98440", x, y, 4.3)
        art.disc("#e8d3a2", x, y, 3.6)
        art.line("#8c1f14", 0.3, (x, y), (x + needle, y - 3.6 + needle))
        art.disc(iron, x, y, 0.5)
    art.glow("#ff7a24dd", 90, 54, 38, 30)
    art.disc(iron, 90, 53, 15.5, 12.5)
    art.disc("#f2701d", 90, 53, 14, 11)
    art.glow("#fff3b8", 90, 56, 16, 12)
    art.wash(72, 90, "#2a140d", "#0a0606")
    art.glow("#ff8a3088", 90, 75, 44, 6)
    for letter in range(30):
        x = 90 + art.between(-1, 1) * (9 + letter * 1.3)
        y, turn = 59 - letter * art.between(0.2, 1.3), art.between(-0.9, 0.9)
        cos, sin = math.cos(turn), math.sin(turn)
        outline = ((-1.9, -1.2), (1.9, -1.2), (1.9, 1.2), (-1.9, 1.2))
        corners = [(x + a * cos - b * sin, y + a * sin + b * cos) for a, b in outline]
        art.shape("#f7e2b4", *corners)
        art.line("#b5773c", 0.12, corners[0], (x, y), corners[1])
        art.disc("#a12a1f", x, y, 0.3)
    art.specks("#ffb066", 220, (48, 8), (132, 68))
    return art
