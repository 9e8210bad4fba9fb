"""Makes each part's use agree with its neighbours: a label with its field, an icon with its words."""

from itertools import pairwise

from layoutsmith.core.generate.tree import ROW, Part, Place
from layoutsmith.core.generate.vocabulary import Tone, Topic, Use
from layoutsmith.core.layout import Kind

FIELDS = {*(use for use in Use if Use.EMAIL <= use <= Use.COMPANY), Use.DATE}
ACTIONS = {*(use for use in Use if Use.SEND <= use <= Use.EDIT), Use.SIGN_IN, Use.SIGN_UP, Use.SOCIAL}
ACTIONS |= {Use.SEARCH, Use.LINK}
ASIDES = {use for use in Use if Use.SIGN_IN <= use <= Use.OR}
"""Lines that may stand over a field without being its label."""
OF_FORMS = ASIDES | FIELDS - {Use.DATE} | {Use.SEND, Use.SUBSCRIBE, Use.SAVE, Use.RESET}
ICONS = {Use.MORE: Use.NEXT, Use.TERMS: Use.CHECK, Use.REMEMBER: Use.CHECK, Use.CONFIRM: Use.PASSWORD}
ICONS |= dict.fromkeys([Use.USERNAME, Use.NAME, Use.PERSON], Use.PERSON)
ICONS |= {use: use for use in (Use.EMAIL, Use.PASSWORD, Use.SEARCH, Use.DATE, Use.ADDRESS)}
MAIN_ACTIONS = {Topic.LOGIN: Use.SIGN_IN, Topic.SIGNUP: Use.SIGN_UP}


def lines_of(part: Part) -> int:
    return max(round(part.size[1] / part.look.line), 1) if part.kind == Kind.TEXT else 1


def labels(text: Part, field: Part) -> bool:
    short = text.look.font < 20 and lines_of(text) == 1 and (text.use != Use.PLAIN or text.size[0] < 200)
    return text.kind == Kind.TEXT and field.kind == Kind.INPUT and short


def agree(tree: Part, topic: Topic) -> None:
    entry = topic in (Topic.FOOTER, Topic.CONTACT) or any(part.kind == Kind.INPUT for part in tree.walk())
    for part in tree.walk():
        allowed = FIELDS if part.kind == Kind.INPUT else ACTIONS if part.kind == Kind.BUTTON else {part.use}
        astray = part.use == (Use.BUY if topic == Topic.PRICING else Use.PLAN)
        unasked = part.use in ({Use.SUBSCRIBE} if part.kind == Kind.BUTTON else OF_FORMS) and not entry
        if part.kind != Kind.ICON and (part.use not in allowed or astray or unasked):
            part.use = Use.PLAIN
    leaves = [part for part in tree.walk() if not part.children and part.use != Use.FORGOT]
    for label, field in pairwise(leaves):
        if labels(label, field) and label.use not in ASIDES and (label.place == Place.START or label.use):
            label.use = field.use
    for part in tree.walk():
        for first, second in pairwise(part.children):
            for icon, other in ((first, second), (second, first)):
                if part.axis == ROW and icon.kind == Kind.ICON and other.kind in (Kind.TEXT, Kind.INPUT):
                    ticked = topic == Topic.PRICING and part.times > 1
                    icon.use = Use.CHECK if ticked else ICONS.get(other.use, icon.use)
        for copied in (one for one in part.walk() if part.times > 1 and one.kind == Kind.TEXT):
            copied.use = Use.PLAIN if copied.use in ACTIONS - {Use.MORE, Use.LINK, Use.BUY} else copied.use
        if part.times > 1 and topic in (Topic.CART, Topic.SHOP):
            texts = [one for one in part.walk() if one.kind == Kind.TEXT]
            if len(texts) > 1 and all(one.use == Use.PRICE for one in texts):
                texts[0].use = Use.PLAIN  # Goods have a name.
    if topic in MAIN_ACTIONS:
        body = [part for child in tree.children if child.kind != Kind.TOOLBAR for part in child.walk()]
        if main := next((part for part in body if part.kind == Kind.BUTTON and part.tone == Tone.ACCENT), None):
            main.use = MAIN_ACTIONS[topic]
    for bar in (part for part in tree.walk() if part.kind == Kind.TOOLBAR):
        for part in bar.walk():
            part.use = Use.PLAIN if (part.kind, part.use) == (Kind.BUTTON, Use.BUY) else part.use
