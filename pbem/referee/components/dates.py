"""What an owner typed, where a spreadsheet has made a date of it."""

import datetime
import re

# How each month begins in English, German, French, Spanish, Italian and Dutch.
_MONTHS = (
    "jan|ene|gen",
    "feb|fév|fev",
    "mar|mär|mrz|mrt",
    "apr|avr|abr",
    "may|mai|mag|mei",
    "jun|juin|giu",
    "jul|juil|lug",
    "aug|aoû|aou|ago",
    "sep|set",
    "oct|okt|ott",
    "nov",
    "dec|dez|déc|dic",
)
_PART = r"(\d+|[^\W\d_]+)"
_DATE = rf"{_PART}[-/. ]+{_PART}(?:[-/., ]+(\d+))?\.?(?:[ t]0?0:00(?::00)?)?"
_LATEST = 20  # a later year is the one that a spreadsheet adds to a day and a month


def is_as_typed(cell: str) -> bool:
    """Three numbers as a card prints them, such as `5/7/9`. A date has a later or padded year."""
    numbers = cell.split("/")
    return all(n.isdecimal() and n == str(int(n)) and int(n) <= _LATEST for n in numbers)


def before_it_was_a_date(cell: str) -> set[str]:
    """What may have been typed, such as `3-5` or `5/3`, if a spreadsheet now shows a date."""
    if re.fullmatch(r"[45]\d{4}", cell):  # a date's serial number
        cell = str(datetime.date(1899, 12, 30) + datetime.timedelta(int(cell)))
    found = re.fullmatch(_DATE, cell.lower())
    parts = [part for part in found.groups() if part] if found else []
    numbers = [int(p) for p in parts if p.isdecimal() and len(p) <= 4]
    months = [n for p in parts for n, names in enumerate(_MONTHS, 1) if re.match(names, p)]
    if len(numbers + months) < len(parts) or len(months) > 1 or not (months or len(parts) == 3):
        return set()
    if len(parts) == 2:
        (a, b), years = numbers + months, []
    elif len(parts[0]) == 4 and parts[0].isdecimal():
        *years, a, b = [numbers[0], *months, *numbers[1:]]
    else:
        a, b, *years = months + numbers
    pairs = {(a, b), (b, a)}
    ends = [year % 100 for year in years if year % 100 <= _LATEST]
    triples = {f"{first}/{second}/{end}" for first, second in pairs for end in ends}
    pairs |= {(a * b, year % 100) for year in years if 1 in (a, b)}  # 9-14 as 1 September 2014
    return triples | {f"{first}{mark}{second}" for first, second in pairs for mark in "-/"}
