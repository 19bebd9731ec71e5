from playwright.sync_api import expect

from tests.cast import loaded_dice


def button(scope, name, exact=False):
    return scope.get_by_role("button", name=name, exact=exact).first


def tap(scope, name, *faces, exact=False):
    loaded_dice.faces.extend(faces)
    button(scope, name, exact).click()


def more(page, name):
    page.locator(".play-controls summary").click()
    tap(page, name, exact=True)


def edit(page, part):
    tap(page, f"Edit {part}", exact=True)


def add(page, part):
    """Open a part of the sheet that is still empty."""
    tap(page, f"Add {part}", exact=True)


def tray(page):
    return page.get_by_role("dialog")


def choose(page, *labels):
    for label in labels:
        tray(page).get_by_label(label).first.check()


def submit(page, name, *faces):
    tap(tray(page), name, *faces, exact=True)
    expect(tray(page)).to_be_hidden()


def latest(page):
    return page.locator("#latest")


def newest_entry(page):
    return page.locator("#feed > article").first


def shows_momentum(page, held):
    expect(button(page, f"Momentum {held} of 3")).to_be_visible()
