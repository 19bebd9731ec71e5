"""Foundry marks a secret in any rich text as `<section class="secret">`, until it is revealed."""

import re

_SECTION = re.compile(r"<(/?)section\b([^<>]*)>", re.IGNORECASE)
_CLASSES = re.compile(r"""\bclass\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""", re.IGNORECASE)


def _is_secret(attributes: str) -> bool:
    found = _CLASSES.search(attributes)
    classes = "".join(found.groups("")).casefold().split() if found else []
    return "secret" in classes and "revealed" not in classes


def split_secrets(html: str) -> tuple[str, list[str]]:
    """What is public, and each secret. One that is never closed runs to the end."""
    public: list[str] = []
    secrets: list[str] = []
    start = depth = 0
    for tag in _SECTION.finditer(html):
        if depth:
            depth += -1 if tag[1] else 1
            if not depth:
                secrets.append(html[start : tag.start()])
                start = tag.end()
        elif not tag[1] and _is_secret(tag[2]):
            public.append(html[start : tag.start()])
            start, depth = tag.end(), 1
    (secrets if depth else public).append(html[start:])
    return "".join(public), secrets
