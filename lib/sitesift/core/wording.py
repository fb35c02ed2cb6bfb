"""Counts and lists as they read in a message."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun.

    >>> counted(1, "peak"), counted(1200, "peak"), counted(2, "matrix", "matrices")
    ('1 peak', '1,200 peaks', '2 matrices')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def examples(items: Iterable[object], most: int = 3) -> str:
    """The first few distinct items.

    >>> examples(["chr1", "chr1", "chr2", "chr3", "chr4"])
    'chr1, chr2, chr3 and 1 more'
    """
    distinct = list(dict.fromkeys(map(str, items)))
    rest = f" and {len(distinct) - most:,} more" if len(distinct) > most else ""
    return ", ".join(map(shortened, distinct[:most])) + rest


def shortened(text: str, length: int = 60) -> str:
    """Printable text of at most `length` characters."""
    text = text if len(text) <= length else text[: length - 3] + "..."
    return "".join(character if character.isprintable() else " " for character in text)


def listed(items: Iterable[str], most: int | None = None) -> str:
    """Items joined as in a sentence.

    >>> listed(["A", "B", "C"]), listed(["A"]), listed("ABCD", most=2)
    ('A, B and C', 'A', 'A, B and 2 more')
    """
    items = list(items)
    *others, last = [*items[:most], f"{len(items) - most} more"] if most and len(items) > most else items
    return f"{', '.join(others)} and {last}" if others else last


def probability(value: float) -> str:
    """A p-value or q-value to two digits.

    >>> probability(0.0312), probability(2.54e-9), probability(0.0)
    ('0.031', '2.5e-09', '<1e-300')
    """
    if value != value:
        return "NA"
    return "<1e-300" if value <= 1e-300 else f"{value:.1e}" if value < 1e-3 else f"{value:.2g}"


def stated(name: str, value: float) -> str:
    """A probability with its name.

    >>> stated("q", 0.0312), stated("p", 0.0)
    ('q = 0.031', 'p < 1e-300')
    """
    return f"{name} = {probability(value)}".replace("= <", "< ")
