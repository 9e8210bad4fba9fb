"""What a screen is for, guessed from its elements, its words and its page's name."""

import re
from collections import Counter

from layoutsmith.core.generate.element import TOGGLES
from layoutsmith.core.generate.tree import COLUMN, ROW, Part
from layoutsmith.core.generate.vocabulary import Topic, Use
from layoutsmith.core.layout import Kind

HEADINGS = {
    Topic.FAQ: r"\bfaq|frequently asked|questions",
    Topic.TEAM: r"\bteam\b|our (doctors|teachers|speakers|trainers)|speakers",
    Topic.TESTIMONIALS: r"testimonial|(clients?|customers?|people|users) (say|are saying)|reviews",
    Topic.FEATURES: r"features|services|why (choose|us)|what we do|how it works",
    Topic.GALLERY: r"gallery|portfolio|our work|photos|wallpaper",
    Topic.FEED: r"\bblog|\bnews\b|latest|articles|stories|\bposts\b",
    Topic.PROFILE: r"profile|my account",
    Topic.CHAT: r"^(chats?|messages|inbox|conversations?)( \||$)",
    Topic.SETTINGS: r"settings|preferences|notifications",
}
PAGES = {
    Topic.FAQ: r"faq",
    Topic.TEAM: r"team",
    Topic.TESTIMONIALS: r"testimonial",
    Topic.FOOTER: r"footers/",
    Topic.HERO: r"heros/|ctas?/|landing",
    Topic.FEATURES: r"feature|service",
    Topic.GALLERY: r"gallery|portfolio",
    Topic.ARTICLE: r"single|blog-(post|details)|post\.|article|generic|entry",
    Topic.FEED: r"blog|news",
    Topic.PROFILE: r"profile|author",
    Topic.CHAT: r"chat|inbox|mailbox",
    Topic.SETTINGS: r"settings",
    Topic.DASHBOARD: r"dashboard|analytics|widgets|charts?\b|stats/",
    Topic.TABLE: r"tables?\b|invoice|orders",
    Topic.MENU: r"sidebar/",
}
ADMIN = r"admin|tabler|gentelella|stisla|sneat|themekit|backstrap|dashboard|windmill"
SHOWCASE = r"button|typograph|elements|badge|alert|modal|tooltip|progress|pagination|breadcrumb|dropdown|spinner|docs/"
"""Pages that show off a kit's parts, and are no one's design."""


def topic_of(tree: Part, page: str, first: bool, web: bool) -> Topic:
    """`first` says that the screen is the top of its page."""
    body = [part for child in tree.expanded().children if child.kind != Kind.TOOLBAR for part in child.walk()]
    kinds, uses = Counter(p.kind for p in body), Counter(p.use for p in body if p.kind != Kind.ICON)
    texts = [part for part in tree.walk() if part.kind == Kind.TEXT]
    largest = sorted(texts, key=lambda part: -part.look.font)[: 2 if web else 1]
    heading = " | ".join(p.text.lower() for p in [*largest, *(() if web else texts[:1])] if len(p.text) < 50)
    page = page.lower() if web else ""
    plain = sum(part.kind == Kind.TEXT and part.use != Use.LINK for part in body)
    bold = web and first and any(part.look.font >= 30 for part in body) and not re.search(ADMIN, page)
    return (
        _form(body, uses, heading, page)
        or _trade(tree, kinds, uses, heading, page)
        or (Topic.HERO if bold and 1 <= kinds[Kind.BUTTON] <= 4 and plain <= 8 else Topic.OTHER)
        or _named(heading, page, first, kinds, uses)
        or _shaped(tree, body, kinds, uses, web)
    )


def _form(body: list[Part], uses: Counter[Use], heading: str, page: str) -> Topic:
    fields = Counter(part.use for part in body if part.kind == Kind.INPUT)
    labels = {part.use for part in body if part.kind == Kind.TEXT}
    buttons = [part.use for part in body if part.kind == Kind.BUTTON]
    count = fields.total() - fields[Use.SEARCH]
    if count and (uses[Use.CARD_NUMBER] or uses[Use.CVC] or re.search(r"checkout|payment", f"{heading} {page}")):
        return Topic.CHECKOUT
    if count and buttons and (fields[Use.PASSWORD] or Use.PASSWORD in labels or Use.SIGN_IN in buttons) and count < 8:
        if re.search(r"forgot|reset|recover|change", f"{heading} {page}") and Use.SIGN_IN not in buttons:
            return Topic.RESET
        joins = Use.SIGN_UP in buttons and Use.SIGN_IN not in buttons and not uses[Use.FORGOT]
        if count == 2 and not joins:
            return Topic.LOGIN
        if count >= 2 and (joins or uses[Use.HAVE_ACCOUNT] or Use.SIGN_UP in buttons or Use.NEXT in buttons):
            return Topic.SIGNUP
    if count == 1 and buttons and re.search(r"forgot|reset|recover", f"{heading} {page}"):
        return Topic.RESET
    if count >= 2 and buttons and Use.MESSAGE in {*fields, *labels} and Use.EMAIL in {*fields, *labels}:
        return Topic.CONTACT
    if count == 1 and buttons and (Use.SUBSCRIBE in buttons or "newsletter" in heading) and not uses[Use.COPYRIGHT]:
        return Topic.NEWSLETTER
    if (
        count == 1
        and fields[Use.MESSAGE]
        and not page
        and body[-1].kind in (Kind.ICON, Kind.BUTTON, Kind.INPUT)
        and len(body) > 8
    ):
        return Topic.CHAT
    return Topic.FORM if count >= 2 and not re.search("settings|profile", page) else Topic.OTHER


def _trade(tree: Part, kinds: Counter[Kind | None], uses: Counter[Use], heading: str, page: str) -> Topic:
    prices, pictures = uses[Use.PRICE], kinds[Kind.IMAGE]
    lost = re.search(r"\b(404|500)\b|not found|went wrong", heading) or (
        re.search("404|500|error", page) and not uses[Use.COPYRIGHT]
    )
    if lost and page and tree.counts().total() < 30:
        return Topic.ERROR
    if (
        prices
        and not uses[Use.PERIOD]
        and (uses[Use.CHECKOUT] or re.search(r"\bcarts?\b|basket|\bbag\b", f"{heading} {page}"))
    ):
        return Topic.CART
    priced = re.search(r"pric|plans?\b", f"{heading} {page}") or uses[Use.PLAN] or uses[Use.PERIOD]
    if (
        priced
        and (prices or uses[Use.PERIOD] or uses[Use.NUMBER] * uses[Use.PLAN])
        and kinds[Kind.BUTTON]
        and pictures < 2
    ):
        return Topic.PRICING
    if 1 <= prices <= 2 and pictures and (uses[Use.BUY] == 1 or re.search("product|item", page)):
        return Topic.PRODUCT
    return Topic.SHOP if prices >= 2 and pictures >= 2 and not re.search(ADMIN, page) else Topic.OTHER


def _named(heading: str, page: str, first: bool, kinds: Counter[Kind | None], uses: Counter[Use]) -> Topic:
    toggles = sum(kinds[kind] for kind in TOGGLES)
    if not first and uses[Use.COPYRIGHT] and (uses[Use.LINK] >= 2 or kinds[Kind.ICON] >= 3):
        return Topic.FOOTER
    if kinds[Kind.SWITCH] >= 2 and not kinds[Kind.INPUT] and kinds[Kind.IMAGE] < 2:
        return Topic.SETTINGS
    needs = {Topic.GALLERY: kinds[Kind.IMAGE] >= 3, Topic.TEAM: kinds[Kind.IMAGE] >= 2, Topic.SETTINGS: toggles >= 2}
    needs |= {Topic.FEED: kinds[Kind.IMAGE] >= 1, Topic.PROFILE: kinds[Kind.IMAGE] >= 1}
    needs |= {Topic.HERO: kinds[Kind.BUTTON] >= 1, Topic.DASHBOARD: kinds[Kind.CARD] >= 2}
    found = [topic for topic, pattern in HEADINGS.items() if re.search(pattern, heading)]
    name = page.split("/", 1)[-1]
    if first and name.startswith(("index", "production/index")) and re.search(ADMIN, page):
        found.insert(0, Topic.DASHBOARD)
    found += [t for t, pattern in PAGES.items() if re.search(pattern, name) and (first or t != Topic.HERO)]
    return next((topic for topic in found if needs.get(topic, kinds[Kind.TEXT] >= 3)), Topic.OTHER)


def _shaped(tree: Part, body: list[Part], kinds: Counter[Kind | None], uses: Counter[Use], web: bool) -> Topic:
    pictures, texts, buttons = kinds[Kind.IMAGE], kinds[Kind.TEXT], kinds[Kind.BUTTON]
    runs = [(child, part.axis) for part in tree.walk() for child in part.children if child.times > 1]
    run, axis = max(runs, key=lambda found: found[0].times * found[0].counts().total(), default=(Part(), None))
    held = run.counts()
    paragraphs = sum(p.size[1] > 2.5 * p.look.font for p in body if p.kind == Kind.TEXT and p.look.font < 22)
    large = any(p.kind == Kind.IMAGE and p.size[1] > 110 for p in run.walk())
    if uses[Use.QUESTION] >= 3:
        return Topic.FAQ
    if kinds[Kind.SLIDER] == 1 and any(p.use == Use.PLAY for p in body):
        return Topic.PLAYER
    if not web and any(p.kind == Kind.INPUT and p.use == Use.SEARCH for p in tree.walk()):
        return Topic.SEARCH
    illustrated = pictures <= 2 and any(p.kind == Kind.IMAGE and p.size[1] > 110 for p in body)
    if not web and illustrated and 1 <= buttons <= 2 and 2 <= texts <= 4 and len(body) < 14 and not kinds[Kind.INPUT]:
        return Topic.ONBOARDING
    if not web and held[Kind.IMAGE] == 1 and run.times > 2 and {p.use for p in run.walk()} >= {Use.TIME} and not large:
        return Topic.CHAT
    if uses[Use.JOB] >= 2 and pictures >= 2:
        return Topic.TESTIMONIALS if paragraphs >= 3 else Topic.TEAM
    if pictures >= 4 and texts <= pictures + 2 and large:
        return Topic.GALLERY
    if web and held[Kind.ICON] and held[Kind.TEXT] >= 2 and paragraphs >= 2 and not held[Kind.IMAGE]:
        return Topic.FEATURES
    if held[Kind.IMAGE] and held[Kind.TEXT] >= 2 and (large or paragraphs >= 3):
        return Topic.FEED
    if paragraphs >= 3 and texts <= paragraphs + 5 and buttons <= 1:
        return Topic.ARTICLE
    if axis == COLUMN and run.times >= 4 and not web:
        return Topic.MENU if held[Kind.TEXT] == 1 and held[Kind.ICON] and run.axis == ROW else Topic.LIST
    return Topic.OTHER
