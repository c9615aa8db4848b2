"""How the unicode and nltk forms write a symbol that would be misread as it stands.

Such a symbol gets one more trailing underscore, which the formula reader takes off again.
"""

import re

# With more digits it is a name, such as y1984 for a year.
looks_like_variable = re.compile(r"[u-z]\d{0,2}").fullmatch
_is_nltk_variable = re.compile(r"[A-Za-z]\d*").fullmatch
_NLTK_KEYWORDS = frozenset(
    {"all", "and", "exist", "exists", "forall", "iff", "implies", "iota", "not", "or", "some"}
)
# NLTK ends a symbol at a full stop, so the one in "y42.3billion" needs a stand-in.
NLTK_POINT = "·"


def _is_reserved(symbol: str) -> bool:
    stem = symbol.rstrip("_")
    return stem in _NLTK_KEYWORDS or _is_nltk_variable(stem) is not None


def escape_for_nltk(symbol: str) -> str:
    return symbol + "_" if _is_reserved(symbol) else symbol.replace(".", NLTK_POINT)


def escape_predicate(symbol: str) -> str:
    misread = symbol == "not" or (symbol.endswith("_") and _is_reserved(symbol))
    return symbol + "_" if misread else symbol


def escape_constant(symbol: str) -> str:
    return symbol + "_" if looks_like_variable(symbol) else escape_predicate(symbol)


def unescape(written: str) -> str:
    if written.endswith("_") and _is_reserved(written):
        return written[:-1]
    return written.replace(NLTK_POINT, ".")
