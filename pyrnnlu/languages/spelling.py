"""Numbers in words, by Unicode's rules."""

from functools import cache, lru_cache

from unicode_rbnf import RbnfEngine


@cache
def engine(code: str) -> RbnfEngine:
    return RbnfEngine.for_language(code)


@lru_cache(maxsize=1 << 16)
def spell(code: str, ruleset: str, number: int) -> str:
    return engine(code).format_number(number, ruleset_names=[ruleset]).text.replace("\N{SOFT HYPHEN}", "")
