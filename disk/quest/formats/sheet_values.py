"""A workbook's numbers, dates and times as a person would write them."""

import datetime
import re
from decimal import Decimal
from fractions import Fraction

_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
# Colours, conditions, locales and spacing. A currency's sign stays.
_DECORATION = re.compile(r"\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].|General", re.IGNORECASE)
_LITERAL = r'"[^"]*"|\\.'
_NUMBER = re.compile(rf"((?:{_LITERAL}|[^#0?])*+)([#0?](?:[#0?,. /]*[#0?])?)(.*)")
_LONGEST_CODE = 255
_MOST_TYPED_DECIMALS = 12


def written(value: object, code: str) -> str:
    """`code` is the cell's format in Excel's notation, or empty."""
    code = _DECORATION.sub(r"\1", code[:_LONGEST_CODE].partition(";")[0])
    shown = set(re.sub(_LITERAL, "", code).lower())
    match value:
        case bool() | str():
            return str(value).strip()
        case int() | float():
            return _number(value * (100 if "%" in shown else 1), code)
        case datetime.datetime() if value.time() != datetime.time():
            return f"{written(value.date(), '')} {written(value.time(), '')}"
        case datetime.date():
            # Typing "July 1969" or "25 Dec" stores a day or a year that nobody meant.
            day = f"{value.day} " * ("d" in shown or not {"m", "y"} <= shown)
            year = f" {value.year}" * ("y" in shown or not {"m", "d"} <= shown)
            return f"{day}{_MONTHS[value.month - 1]}{year}"
        case datetime.time():
            seconds = round(value.minute * 60 + value.second + value.microsecond / 1e6)
            if "s" in shown and "h" not in shown and not value.hour:
                return f"{seconds // 60}:{seconds % 60:02}"
            return _clock(value.hour * 3600 + seconds)
        case datetime.timedelta():
            return _clock(value.total_seconds())
    return ""


def _number(value: float, code: str) -> str:
    found = _NUMBER.fullmatch(code) if "E+" not in code else None
    before, digits, after = found.groups() if found else ("", "", "")
    before, after = (re.sub(r'["\\]', "", each) for each in (before, after))
    whole, _, decimals = digits.partition(".")
    number = Decimal(f"{value:.15g}")
    if not number.is_finite():
        return str(value)
    if "/" in digits:
        units, part = divmod(abs(Fraction(value).limit_denominator(100)), 1)
        text = "-" * (value < 0) + (" ".join(str(each) for each in (units, part) if each) or "0")
    else:
        if len(f"{number:f}".partition(".")[2]) > _MOST_TYPED_DECIMALS and abs(value) > 0.001:
            number = Decimal(f"{value:.{len(decimals) if digits else 4}f}")
        cents = re.search("[$£€]", code) and number.as_tuple().exponent == -1
        text = f"{number:{',' * (',' in whole)}{'.2' if cents else ''}f}".zfill(whole.count("0"))
    return f"{before}{text}{after}".strip()


def _clock(total: float) -> str:
    minutes, seconds = divmod(round(total), 60)
    return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
