"""Seeded ways to spoil text, bytes and JSON."""

import re

NUMBERS = ["0", "1", "-1", "2", "3", "7", "99", "0000", "9999", "1524", "999999", "1.5", "9" * 5000]
ODDITIES = [
    *["", " ", "\n", "\r", "\t", "\0", "\x85", "\u2028", "\ufeff", "\u202e", "ß", "İ", "😀"],
    *["²", "٣", "½", "\uff11", "nan", "true", "none", "all", "{{ 1 }}", "<b>", "%s", "{0}", "../"],
    *"\"'`,;:#=-+*/\\.()[]{}<>|&@",
]
_TOKEN = re.compile(r"\w+|.", re.DOTALL)


def words_of(text):
    return sorted(set(re.findall(r"\w+(?:-\w+)*", text)))


def text(rng, original, vocabulary=()):
    """Mostly a word for a word, so that much of what comes out gets past the first check."""
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        lines = original.split("\n")
        at = rng.randrange(len(lines))
        tokens = _TOKEN.findall(lines[at]) or [""]
        n = rng.choice([n for n, token in enumerate(tokens) if token.isalnum()] or [0])
        numeric = tokens[n].isdigit() and rng.random() < 0.7
        new = rng.choice(
            NUMBERS if numeric else rng.choice([vocabulary or NUMBERS] * 3 + [ODDITIES])
        )
        match rng.randrange(12):
            case 0:
                del lines[at]
            case 1:
                lines.insert(rng.randrange(len(lines)), lines[at])
            case 2:
                lines[at] = "".join(tokens[:n])
            case 3:
                lines[at] += " " + rng.choice([new, "".join(tokens[n:])])
            case how:
                tokens[n] = {4: "", 5: f"{tokens[n]} {new}", 6: tokens[n] + new}.get(how, new)
                lines[at] = "".join(tokens)
        original = "\n".join(lines)
    return original


def data(rng, original, vocabulary=()):
    if rng.random() < 0.85:
        return text(rng, original.decode("utf-8", "replace"), vocabulary).encode()
    at = rng.randrange(len(original) + 1)
    rest = original[at + rng.choice([0, 1, 40, len(original)]) :]
    return original[:at] + rng.randbytes(rng.randrange(4)) + rest


def json(rng, value):
    """One value changed, usually to another of its type."""
    if isinstance(value, dict | list) and value and rng.random() < 0.85:
        key = rng.choice([*value] if isinstance(value, dict) else range(len(value)))
        value = value.copy()
        value[key] = json(rng, value[key])
        return value
    if isinstance(value, str) and rng.random() < 0.9:
        return text(rng, value, ["us", "soviet", "Kirov"])
    if isinstance(value, int) and rng.random() < 0.9:
        return rng.choice([0, -1, value + 1, 9999, 2**31, 2**70])
    return rng.choice([None, True, 0, 0.5, "", [], {}, [[]], [value, value]])
