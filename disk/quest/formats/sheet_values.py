"""A number as a spreadsheet shows it, by its format code (ECMA-376, part 1, 18.8.31).

Months and days have their English names, and numbers an English point and comma. Colours,
padding and the width of a column play no part.
"""

import datetime
import math
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from engine.wording import one_line

BUILT_IN = {
    1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 5: "$#,##0", 6: "$#,##0", 7: "$#,##0.00",
    8: "$#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??",
    15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm",
    21: "h:mm:ss", 37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)",
    40: "#,##0.00;(#,##0.00)", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0",
    # These follow the author's country, which the file does not name. Words leave no doubt.
    **dict.fromkeys((14, *range(27, 32), 36, 50, 51, 54, 57, 58), "d mmmm yyyy"),
    22: "d mmmm yyyy h:mm",
}  # fmt: skip

_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_TOKEN = re.compile(
    r'(?is)"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|[1-9]\d*|.'
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq,
    "<>": operator.ne,
}  # fmt: skip
_DIGITS = ("0", "#", "?")
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_LONGEST_CODE = 255
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)

Tokens = tuple[str, ...]


def formatted(value: float, code: str, from_1904: bool = False) -> str:
    if not math.isfinite(value):
        return str(value)
    tokens, sign = _section(value, _sections(code))
    kinds = [each.lower() for each in tokens]
    number = abs(Decimal(f"{value:.15g}"))
    if "general" in kinds:
        plain = _general(number)
        text = "".join(plain if each.lower() == "general" else _literal(each) for each in tokens)
    elif any(map(_unit, kinds)):
        try:
            return _moment(value, tokens, from_1904)
        except OverflowError:
            text = _general(number)
    else:
        text = _number(number.scaleb(2 * tokens.count("%")), tokens)
    return sign * any(each in "123456789" for each in text) + one_line(text)


@lru_cache(256)
def _sections(code: str) -> tuple[Tokens, ...]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:_LONGEST_CODE] or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return tuple(tuple(each) for each in sections[:3] if "@" not in each) or (("General",),)


def _section(value: float, sections: tuple[Tokens, ...]) -> tuple[Tokens, str]:
    """The part of the code for this value, and the minus sign if that part has none of its own."""
    sign = "-" * (value < 0)
    tests = [next(filter(None, map(_CONDITION.fullmatch, each)), None) for each in sections]
    if any(tests):
        for tokens, test in zip(sections, tests, strict=True):
            if not test or _COMPARISONS[test[1]](value, float(test[2])):
                return tokens, sign * ("-" not in tokens)
        return ("General",), sign
    at = 1 if value < 0 else 2 * (value == 0)
    return (sections[at], "") if at < len(sections) else (sections[0], sign)


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if len(token) > 1 and token[0] in '"\\[_*':
        return {'"': token[1:-1], "\\": token[1], "_": " "}.get(token[0], "")
    return token


def _general(number: Decimal) -> str:
    """Ten digits, as Excel shows, but a whole part is never cut."""
    return f"{_rounded(number, max(0, 9 - number.adjusted())).normalize(_EXACT):f}"


def _rounded(number: Decimal, places: int) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-places), context=_EXACT)


def _count(tokens: Tokens) -> int:
    return sum(each in _DIGITS for each in tokens)


def _number(number: Decimal, tokens: Tokens) -> str:
    if not _count(tokens):
        return "".join(map(_literal, tokens))
    for at, token in enumerate(tokens):
        if token.upper() in ("E+", "E-"):
            return _scientific(number, tokens[:at], token, tokens[at + 1 :])
        if token == "/" and at and tokens[at - 1] in _DIGITS and tokens[at + 1 : at + 2]:
            return _fraction(number, tokens[:at], tokens[at + 1 :])
    # Commas among the digits group them, and each one after the last divides by a thousand.
    places = [at for at, each in enumerate(tokens) if each in _DIGITS]
    first, end = places[0], places[-1] + 1
    while tokens[end : end + 1] == (",",):
        number, end = number.scaleb(-3), end + 1
    is_grouped = "," in tokens[first : places[-1]]
    tokens = tuple(each for at, each in enumerate(tokens) if each != "," or not first < at < end)
    point = tokens.index(".") if "." in tokens else len(tokens)
    before, after = tokens[:point], tokens[point + 1 :]
    whole, _, part = f"{_rounded(number, _count(after)):f}".partition(".")
    digits = list(part.rstrip("0"))
    decimals = [
        (digits.pop(0) if digits else "0" * (each == "0")) if each in _DIGITS else _literal(each)
        for each in after
    ]
    has_point = "0" in after or part.rstrip("0")
    return _whole(whole.lstrip("0"), before, is_grouped) + "." * bool(has_point) + "".join(decimals)


def _whole(digits: str, tokens: Tokens, is_grouped: bool = False) -> str:
    """Digits fill their places from the right, and the first place takes all that are left."""
    tokens = tokens if _count(tokens) else (*tokens, "#")
    places = [at for at, each in enumerate(tokens) if each in _DIGITS]
    digits = digits.zfill(_count(tokens[tokens.index("0") :]) if "0" in tokens else 0)
    left = [
        each + "," * (is_grouped and to_go > 0 and to_go % 3 == 0)
        for to_go, each in zip(reversed(range(len(digits))), digits, strict=True)
    ]
    filled = {at: left.pop() if left else "" for at in reversed(places[1:])}
    filled[places[0]] = "".join(left)
    return "".join(filled.get(at, _literal(each)) for at, each in enumerate(tokens))


def _scientific(number: Decimal, before: Tokens, mark: str, after: Tokens) -> str:
    point = before.index(".") if "." in before else len(before)
    step = max(1, _count(before[:point]))
    rounded = _rounded(number, _count(before[point:]) - number.adjusted() // step * step)
    power = rounded.adjusted() // step * step if number else 0
    sign = "-" if power < 0 else mark[1].strip("-")
    return _number(number.scaleb(-power), before) + mark[0] + sign + _whole(str(abs(power)), after)


def _fraction(number: Decimal, before: Tokens, after: Tokens) -> str:
    start = len(before)
    while start and before[start - 1] in _DIGITS:
        start -= 1
    units = int(number) if _count(before[:start]) else 0
    if after[0].isdecimal() and int(after[0]):
        below = int(after[0])
        above = int(_rounded((number - units) * below, 0))
    else:
        nearest = Fraction(number - units).limit_denominator(10 ** max(1, _count(after)) - 1)
        above, below = nearest.as_integer_ratio()
    if _count(before[:start]) and above == below:
        units, above = units + 1, 0
    whole = _whole(str(units or "") if above else str(units), before[:start])
    rest = "".join(_literal(each) for each in after[1:] if each not in _DIGITS)
    return whole + f"{above}/{below}" * bool(above) + rest


def _unit(token: str) -> str:
    """The letter of a part of a date or time, such as "yyyy" or "[h]"; else nothing."""
    letters = set(token.strip("[]"))
    return letters.pop() if len(letters) == 1 and letters <= set("ymdhs") else ""


def _moment(days: float, tokens: Tokens, from_1904: bool) -> str:
    kinds = [each.lower() for each in tokens]
    units = [(at, unit) for at, each in enumerate(kinds) if (unit := _unit(each))]
    places = kinds.count("0")
    seconds, part = divmod(round(days * 86_400 * 10**places), 10**places)
    # Excel counts a 29 February 1900 that never was.
    start = (1904, 1, 1) if from_1904 else (1899, 12, 31 if 0 < days < 60 else 30)
    moment = datetime.datetime(*start) + datetime.timedelta(seconds=seconds)
    half_day = next((each for each in kinds if each in ("am/pm", "a/p")), "")
    texts = [_literal(each) for each in tokens]
    for turn, (at, unit) in enumerate(units):
        size = len(kinds[at].strip("[]"))
        after_hour = turn > 0 and units[turn - 1][1] == "h"
        is_minute = size < 3 and (after_hour or [u for _, u in units[turn + 1 :]][:1] == ["s"])
        if kinds[at].startswith("["):
            texts[at] = str(seconds // _SECONDS.get(unit, 1)).zfill(size)
        elif unit == "y":
            texts[at] = f"{moment.year:04}"[-4 if size > 2 else -2 :]
        elif unit in "md" and size > 2:
            names, place = (_DAYS, moment.weekday()) if unit == "d" else (_MONTHS, moment.month - 1)
            texts[at] = names.split()[place][: 3 if size == 3 else None]
        else:
            hour = (moment.hour - 1) % 12 + 1 if half_day else moment.hour
            parts = {"d": moment.day, "h": hour, "s": moment.second}
            count = parts.get(unit, moment.minute if is_minute else moment.month)
            texts[at] = str(count).zfill(min(size, 2))
    digits = iter(str(part).zfill(places))
    for at, kind in enumerate(kinds):
        if kind == "0":
            texts[at] = next(digits)
        elif kind == half_day:
            texts[at] = half_day.upper().split("/")[moment.hour >= 12]
    return "".join(texts).strip()
