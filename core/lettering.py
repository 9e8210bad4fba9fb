"""How wide words are in Inter, which is Figma's default font and that of new text."""

from functools import lru_cache

# Advances of the printable ASCII characters in hundredths of an em, rounded up. They allow for Inter 3 and 4.
REGULAR = """29 28 47 63 64 99 64 30 37 37 50 66 28 46 28 36 63 47 61 64 65 61 63 58 62 63 28 31 66 66 66 51 97 68 65 73
72 60 59 75 74 27 58 68 57 91 76 77 64 77 64 64 65 75 68 99 69 67 63 37 36 37 47 46 50 57 62 58 62 59 38 61 59 24 24 55
24 87 59 60 61 61 38 53 37 60 56 82 54 56 55 43 33 43 66"""
BOLD = """29 33 56 65 66 102 68 34 41 41 57 68 34 47 34 39 69 49 63 66 68 65 66 60 66 66 34 35 68 68 68 57 103 75 66 76
73 62 59 76 75 28 59 72 57 94 76 79 65 79 66 66 67 75 75 104 74 73 67 41 39 41 49 48 50 58 64 59 64 60 39 64 63 28 28 59
28 92 63 62 64 64 41 57 39 63 59 85 58 61 58 47 38 47 68"""
ADVANCES = [{chr(32 + code): int(width) for code, width in enumerate(table.split())} for table in (REGULAR, BOLD)]
OTHER, IDEOGRAPH = 66, 100


@lru_cache(8192)
def _ems(text: str, bold: bool) -> float:
    return sum(ADVANCES[bold].get(letter, OTHER if letter < "\u2e80" else IDEOGRAPH) for letter in text) / 100


def width_of(text: str, font: float, weight: float = 400) -> int:
    return int(_ems(text, weight > 400) * font) + 2


@lru_cache(8192)
def wrap(text: str, width: float, font: float, weight: float = 400) -> tuple[str, ...]:
    """Lines broken at spaces. A word that is wider than `width` gets a line to itself."""
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", font, weight) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(lines)
