"""Reads what follows a tag's name, in the forms that phpBB, XenForo, vBulletin and Discourse write."""

import re

ID = r"[A-Za-z0-9_-]{1,32}"
OWN_PICTURE = re.compile(rf"/pictures/({ID})/?")
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"(?=\s|$)')
_OUR_POST = re.compile(rf"\spost=({ID})(?:\s|$)")
_MORE_ATTRIBUTES = re.compile(r"\s(?:post|post_id|time|user_id|timestamp|date|link|pid|source|url)=")
_FOREIGN_POST = re.compile(r", ?post: ?\d.*|;n?\d+$")
_ADDRESS = re.compile(r"(?:https?://[^\s/\\]|mailto:|/(?![/\\]))[^\s\\]*", re.IGNORECASE)
_BARE_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)+(?:[/?#]\S*)?")
_SIZE = re.compile(r"([0-9]{1,3})(px|pt|%|)")


def value_of(attributes: str) -> str:
    return attributes.strip().removeprefix("=").strip().strip("\"'„“”")


def quoted_author(attributes: str) -> tuple[str, str]:
    """Returns a quote's author and post id. Another forum's post numbers mean nothing here and are dropped."""
    text = re.sub(r"^(?:author|name)?\s?=", "", attributes.strip()).strip()
    if quoted := _QUOTED.match(text):
        name = re.sub(r"\\(.)", r"\1", quoted[1])
        if post := _OUR_POST.search(text, quoted.end()):
            return name, post[1]
        return _FOREIGN_POST.sub("", name), ""
    name = _MORE_ATTRIBUTES.split(f" {text}", maxsplit=1)[0]
    post = _OUR_POST.search(f" {text}")
    return _FOREIGN_POST.sub("", value_of(name)), post[1] if post else ""


def address(value: str) -> str:
    """Returns a web or mail address or a path on this site; empty for anything else, such as `javascript:`."""
    value = value.strip()
    if _ADDRESS.fullmatch(value):
        return value
    return f"https://{value}" if _BARE_HOST.fullmatch(value) else ""


def size(value: str) -> str:
    """Returns one of three readable sizes, from the steps 1 to 7, from pixels or from a percentage."""
    if not (match := _SIZE.fullmatch(value.lower())):
        return value.lower() if value.lower() in ("small", "large", "huge") else ""
    number, unit = int(match[1]), match[2]
    if not unit and 1 <= number <= 7:
        percent = (60, 80, 100, 115, 150, 200, 250)[number - 1]
    else:
        percent = number if unit == "%" or (not unit and number >= 50) else number * 100 // 15
    return "small" if percent < 90 else "" if percent <= 110 else "large" if percent <= 160 else "huge"
