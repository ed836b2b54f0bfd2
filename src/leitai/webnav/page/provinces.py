"""Which province a city is in, since people name the city and lists begin with the province."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from leitai.webnav.controls import Option

_LINES = map(str.split, Path(__file__).with_name("cities.txt").read_text(encoding="utf-8").splitlines())
_PROVINCE_OF = {city: province for province, *cities in _LINES for city in cities}
_PROVINCES = tuple(set(_PROVINCE_OF.values()))


def provinces_for(words: str) -> dict[str, str]:
    """Each city that some words name, with its province. Neither has its 市 or 省."""
    return {city: province for city, province in _PROVINCE_OF.items() if city in words}


def are_provinces(texts: Iterable[str]) -> bool:
    return sum(text.startswith(_PROVINCES) for text in texts) > 1


def with_cities(options: tuple[Option, ...], words: str) -> tuple[Option, ...]:
    """A list of provinces, with the cities that the words name where a click should bring them up."""
    named = provinces_for(words)

    def cities(text: str) -> tuple[Option, ...]:
        return tuple(
            Option(city if text == province else f"{city}市")
            for city, province in named.items()
            if text.startswith(province)
        )

    return tuple(replace(option, children=option.children or cities(option.text)) for option in options)
