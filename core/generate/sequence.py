"""What may come next on a page that has begun."""

from collections.abc import Collection, Sequence

from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import Element
from layoutsmith.core.generate.fitting import prune
from layoutsmith.core.generate.flex import natural
from layoutsmith.core.generate.tree import COLUMN, ROW, Part
from layoutsmith.core.generate.vocabulary import Topic, Use
from layoutsmith.core.layout import Kind


def _topics(names: str) -> frozenset[Topic]:
    return frozenset(Topic[name] for name in names.split())


OPENING = frozenset(Topic) - _topics("OTHER FOOTER ERROR")
"""What a frame may become when no prompt says."""
SECTIONS = _topics("FEATURES TESTIMONIALS PRICING FAQ TEAM FEED GALLERY CONTACT")
SEQUELS = {
    _topics("ARTICLE FEED"): _topics("ARTICLE FEED"),
    _topics("PRICING"): _topics("FEATURES TESTIMONIALS FAQ CONTACT"),
    _topics("DASHBOARD TABLE"): _topics("DASHBOARD TABLE"),
    _topics("SHOP PRODUCT CART"): _topics("SHOP TESTIMONIALS FAQ"),
    _topics("FORM CHECKOUT SETTINGS"): _topics("FORM SETTINGS"),
    _topics("LIST SEARCH MENU CHAT PLAYER"): _topics("LIST"),
    _topics("GALLERY PROFILE"): _topics("GALLERY FEED"),
}
OF_HEADERS = (Use.MENU, Use.BACK, Use.LINK, Use.BELL, Use.SIGN_IN, Use.SIGN_UP)


def after(topics: Sequence[Topic]) -> frozenset[Topic]:
    """What the next screenful of a long page may be about: something new, while there is any."""
    allowed = next((sequels for openers, sequels in SEQUELS.items() if topics[0] in openers), SECTIONS)
    return allowed - set(topics) or allowed - {topics[-1]} or allowed


def drop_second_header(tree: Part, region: Box, above: Sequence[Element], counted: Collection[Kind]) -> None:
    """Take off a row of navigation that opens the tree, and a heading that would come straight after a given one."""
    lowest = max((one for one in above if one.text), key=lambda one: one.box.bottom, default=None)
    headed = lowest is not None and lowest.look.font >= 22 and region.top - lowest.box.bottom < 80
    parent = tree
    while parent.children and parent.axis == COLUMN and parent.kind != Kind.CARD:
        first = parent.children[0]
        low_row = first.axis == ROW and natural(first, COLUMN) <= 110 and Kind.INPUT not in first.counts()
        navigates = low_row and any(part.use in OF_HEADERS for part in first.walk())
        heads = headed and first.kind == Kind.TEXT and first.look.font >= 20
        spare = first.times == 1 and first.counts().total() < tree.counts().total() / 2
        if (navigates or heads) and spare and not any(kind in counted for kind in first.counts()):
            del parent.children[0]
            prune(tree)
            parent, headed = tree, headed and not heads
        elif first.times == 1:
            parent = first
        else:
            break
