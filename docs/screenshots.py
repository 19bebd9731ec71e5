"""Take the manual's pictures from a fresh demo: `make screenshots`."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

FOLDER = Path(__file__).parent / "img"
GAP = 24


def visit(browser: Browser, link: str, width: int, height: int, scheme: str = "light") -> Page:
    size = {"width": width, "height": height}
    page = browser.new_page(
        viewport=size, color_scheme=scheme, reduced_motion="reduce", has_touch=width < 500
    )
    page.goto(link)
    return page


def picture(page: Page) -> Image.Image:
    # Presence dots fill in within a second.
    page.wait_for_timeout(1200)
    return Image.open(BytesIO(page.screenshot()))


def save(name: str, *pictures: Image.Image) -> None:
    width = sum(each.width + GAP for each in pictures) - GAP
    sheet, left = Image.new("RGBA", (width, max(each.height for each in pictures))), 0
    for each in pictures:
        sheet.paste(each, (left, (sheet.height - each.height) // 2))
        left += each.width + GAP
    sheet.quantize(256, dither=Image.Dither.NONE).save(FOLDER / f"{name}.png", optimize=True)


def shoot(browser: Browser, links: dict[str, str]) -> None:
    ada, gm = visit(browser, links["Ada"], 360, 640), visit(browser, links["GM"], 1440, 900)
    dev = visit(browser, links["Dev"], 360, 640, "dark")
    dev.goto(dev.url.replace("/c/1/", "/c/2/"))
    play = picture(ada)
    save("gm-screen", picture(gm))
    gm.set_viewport_size({"width": 1440, "height": 700})
    save("tableside", picture(gm), play)
    ada.get_by_role("button", name="Options for Agility").click()
    ada.get_by_label("+1t").check()
    tray = picture(ada)
    ada.keyboard.press("Escape")
    ada.get_by_role("button", name="Sheet", exact=True).click()
    save("phones", play, tray, picture(ada), picture(dev))


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    command = [sys.executable, "-m", "tableside", "serve", "--demo", "--port=0"]
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        env = os.environ | {"TABLESIDE_DATA": data, "DATABASE_URL": ""}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
            try:
                printed = "".join(server.stdout.readline() for _ in range(7))
                links = dict(re.findall(r"(\w+): (http\S+)", printed))
                shoot(playwright.chromium.launch(executable_path=shutil.which("chromium")), links)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
