"""What every adapter does with a ticket's aids."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from .ticket import Ticket
from .validation import AIDS

AidFunction = Callable[..., str]
AidFunctions = Mapping[str, AidFunction | Mapping[str, AidFunction]]
"""A function by aid for all environments, or by environment and then by aid. The second kind wins."""


class AidRenderer:
    """Turns a ticket's aids into text. `needed` is `Curriculum.needed_aids()`."""

    def __init__(self, needed: Mapping[str, Iterable[str]], functions: AidFunctions | None) -> None:
        functions = functions or {}
        for key, value in functions.items():
            if not (key in needed if isinstance(value, Mapping) else key in AIDS):
                raise ValueError(f"{key!r} is neither an aid ({', '.join(AIDS)}) nor an environment of the curriculum.")
        self._functions: dict[tuple[str, str], AidFunction] = {}
        for environment, aids in needed.items():
            own = functions.get(environment)
            for aid in aids:
                function = own[aid] if isinstance(own, Mapping) and aid in own else functions.get(aid)
                if not callable(function):
                    raise ValueError(
                        f"Environment {environment!r} declares the aid {aid!r}, which has no function. "
                        f"Pass aids={{{aid!r}: ...}}, or take the aid out of the curriculum."
                    )
                self._functions[environment, aid] = function

    def render(self, ticket: Ticket, *context: Any) -> dict[str, str]:
        """Each aid's text, from its function called with `context`. One that comes back blank was not given."""
        texts = {}
        for aid in ticket.aids:
            text = self._functions[ticket.environment, aid](*context)
            if not isinstance(text, str):
                raise TypeError(f"The {aid!r} aid of {ticket.environment!r} returned {type(text).__name__}, not text.")
            if text.strip():
                texts[aid] = text
        return texts


def aid_text(texts: Mapping[str, str]) -> str:
    return "\n\n".join(f"{aid.capitalize()}:\n{text}" for aid, text in texts.items())
