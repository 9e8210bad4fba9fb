"""What an element is for, guessed from its words or its name in the code. The first pattern that matches wins."""

import re
from functools import cache

from layoutsmith.core.generate.vocabulary import Use
from layoutsmith.core.layout import Kind


def _rules(**patterns: str) -> list[tuple[Use, re.Pattern[str]]]:
    return [(Use[name], re.compile(pattern)) for name, pattern in patterns.items()]


FIELDS = _rules(
    CONFIRM=r"(confirm|repeat|retype|re-?enter|verify).{0,8}(pass|pwd)|pass\w* ?(2|confirm|again)",
    PASSWORD=r"pass ?w|pwd|\bpass\b|^[•·*]{4,}$",
    SEARCH=r"search|looking for|query|keyword|type here",
    ADDRESS=r"street|^address|(billing|shipping|home) address|main st",
    EMAIL=r"e-? ?mail|\w@\w",
    USERNAME=r"user ?(name|id)|\buser\b",
    FIRST_NAME=r"first ?name|fname|^john$",
    LAST_NAME=r"last ?name|lname|surname|^doe$",
    CARD_NUMBER=r"card ?(num|no\b)|credit card",
    EXPIRY=r"expir|mm ?/ ?yy",
    CVC=r"\bcv[cv]|security code",
    COMPANY=r"company|organi[sz]ation",
    NAME=r"name\b|j\w+ doe",
    PHONE=r"phone|mobile|\btel\b|555 0100",
    CITY=r"\bcity|location",
    POSTCODE=r"\bzip|post(al)? ?code",
    COUNTRY=r"country|\bstate\b",
    SUBJECT=r"subject",
    MESSAGE=r"mess[ae]ge|comment|textarea|feedback|enquiry",
    DATE=r"\bdate|birth",
)
ACTIONS = _rules(
    FORGOT=r"forg[eo]t|lost (your )?password",
    NO_ACCOUNT=r"don.?t have an|not (a member|registered)|no account|need an account|^new (here|to|on|user)",
    HAVE_ACCOUNT=r"already (have|a member|registered)|^have an account",
    REMEMBER=r"remember (me|pass)|keep me|stay (signed|logged)",
    SOCIAL=r"(with|using|via) (google|facebook|twitter|github|apple)|^(google\+?|facebook|github)$",
    SIGN_IN=r"^(sign|log)[ -]?in\b",
    SIGN_UP=r"^(sign[ -]?up|register|create (an |new |your |my )?account|join)",
    TERMS=r"\bagree|^terms|^privacy|i accept",
    OR=r"^\W*or\W*$|^or (sign|log|cont|use)",
    RESET=r"(reset|recover|new).{0,8}(password|link)",
    SUBSCRIBE=r"^subscribe|notify me",
    CHECKOUT=r"^(check ?out|pay\b|place order|proceed|submit payment)",
    BUY=r"^(buy|add to (cart|bag|basket)|purchase|shop now|order now)",
    START=r"^(get started|start( now| free| your| today|$)|try |choose|select plan)",
    MORE=r"^(learn|read|see|view|find out|load|show) (more|all)|^continue reading|^more$",
    SEND=r"^(send|submit|post)\b",
    NEXT=r"^(next|continue)\b",
    SKIP=r"^(skip|not now|later|no,? thanks)",
    BACK=r"^\W*(back|go back|previous|take me|go home|return)",
    CANCEL=r"^(cancel|close|reset)$",
    SAVE=r"^(save|done|ok$|apply|update|confirm|finish)",
    DOWNLOAD=r"^download",
    FOLLOW=r"^(follow|connect)$",
    SHARE=r"^share$",
    EDIT=r"^edit\b",
    SEARCH=r"^search\W*$",
)
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
FACTS = _rules(
    COPYRIGHT=r"©|copyright|rights reserved",
    ERROR_CODE=r"^(error )?(40[134]|50[03])( error)?$",
    PRICE=r"^\W{0,2}[$€£₹¥] ?\d[\d.,]*.{0,18}$|^\d[\d.,]* ?[$€£]",
    PERIOD=r"^(/|per) ?(mo|year|user)|^(monthly|yearly)$",
    PLAN=r"^(basic|starter|standard|premium|pro|professional|enterprise|essential|free|business|intro|base)( plan)?$",
    TOTAL=r"^(sub ?|grand |order )?total:?$|^(tax|vat|shipping|discount)\b.{0,8}$",
    PERCENT=r"^[+-]? ?\d[\d.]* ?%$",
    PHONE_SHOWN=r"555 0100|^\+?[\d ()-]{10,}$",
    EMAIL_SHOWN=r"^\S+@\S+$",
    TIME=r"^\d\d?:\d\d|\bago$",
    DATE=rf"^{MONTH} \d|^\d\d?(th)? {MONTH}|^\d{{1,4}}[/-]\d\d?[/-]\d",
    NUMBER=r"^\d[\d.,]* ?[km+]?$",
    LINK=r"^(home|(about|contact)( us)?|blog|services|pricing|features|team|faq|pages|docs|careers|portfolio|shop)$",
    JOB=r"\b(ceo|cto|founder|designer|developer|manager|director|engineer)\b",
    PERSON=r"^(john|jane|david|sarah?|michael|mark|alex\w*|james|emma|mia|sam|tom|anna|paul|chris|adam|arthur) \w+$",
    QUESTION=r"^(how|what|why|can|do|is|where)\b.*\?$",
)
ICONS = _rules(
    MENU=r"menu|bars|toggler|hamburger",
    BACK=r"backward|-left|\bback\b",
    NEXT=r"forward|-right",
    MORE=r"\bmore|dots|ellipsis",
    SEARCH=r"search",
    PERSON=r"avatar|user|person|group",
    PLAY=r"\bplay\b|pause|skip",
    ADD=r"\badd\b|plus",
    MESSAGE=r"chat|comment|message",
    CANCEL=r"close|times",
    STAR=r"\bstar",
    HEART=r"favorite|heart|thumbs",
    SHARE=r"share|facebook|twitter|instagram",
    SETTINGS=r"settings|cog|gear|sliders",
    CHECK=r"check",
    BUY=r"cart|shop",
    EMAIL=r"mail|envelope",
    HOME=r"home",
    BELL=r"bell|notif",
    PASSWORD=r"\block",
    ADDRESS=r"location|map|marker",
    DATE=r"date|calendar",
    EDIT=r"edit|pencil",
    SEND=r"send",
)


def use_of(kind: Kind, text: str, hint: str = "") -> Use:
    """`hint` is the element's id, class or type in the code."""
    hint = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", hint).lower()
    return _use_of(kind, text.lower().strip(), hint if kind in (Kind.ICON, Kind.INPUT) else "")


@cache
def _use_of(kind: Kind, text: str, hint: str) -> Use:
    words = len(text.split())
    if kind == Kind.ICON:
        return _first(ICONS, f"{hint} {text}")
    if kind == Kind.INPUT:
        return _first(FIELDS, text) or _first(FIELDS, hint)
    if kind == Kind.BUTTON:
        return _first(ACTIONS, text) or _first(FACTS, text)
    if kind != Kind.TEXT or words > 14:
        return Use.PLAIN
    action, fact = _first(ACTIONS, text), _first(FACTS, text)
    if words > 6 and action not in (Use.NO_ACCOUNT, Use.HAVE_ACCOUNT, Use.TERMS):
        return fact if fact in (Use.COPYRIGHT, Use.QUESTION) else Use.PLAIN
    return action or fact or (_first(FIELDS, text) if words <= 3 else Use.PLAIN)


def _first(rules: list[tuple[Use, re.Pattern[str]]], text: str) -> Use:
    return next((use for use, pattern in rules if pattern.search(text)), Use.PLAIN)
