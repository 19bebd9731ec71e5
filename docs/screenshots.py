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
    gm = visit(browser, links["GM"], 1440, 900)
    wizard = visit(browser, links["Cleo"], 390, 844)
    fighter, other_game = (visit(browser, links["Dev"], 390, 844, "dark") for _ in range(2))
    other_game.goto(other_game.url.replace("/c/1/", "/c/3/"))
    wizard.get_by_label("Aim at The Sexton").check()
    wizard.get_by_role("button", name="Binding Frost").click()
    wizard.get_by_role("dialog").get_by_role("button", name="Roll", exact=True).click()
    wizard.wait_for_timeout(5000)  # for the toasts to go
    turns = [picture(page) for page in (wizard, fighter, other_game)]
    save("phones", *turns)
    save("gm-screen", picture(gm))
    save("tableside", picture(gm), turns[0])
    for page in (wizard, fighter, other_game):
        page.get_by_role("button", name="Sheet", exact=True).click()
    save("sheets", *(picture(page) for page in (wizard, fighter, other_game)))


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    command = [sys.executable, "-m", "tableside", "serve", "--demo", "--port=0"]
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        env = os.environ | {"TABLESIDE_DATA": data, "DATABASE_URL": ""}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
            try:
                printed = "".join(server.stdout.readline() for _ in range(7))
                links = dict(re.findall(r"(\w+): (http\S+)", printed))
                shoot(
                    playwright.chromium.launch(
                        executable_path=shutil.which("chromium-headless-shell")
                        or shutil.which("chromium")
                    ),
                    links,
                )
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
