"""A document's other fields, as terms that a filter can ask for."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

FIELDS = "fields"
_ANY = object()


def field_term(name: str, value: Any = _ANY) -> str:
    """For a field with this value, or with any. The number 7 and the text "7" are one value."""
    parts = [name] if value is _ANY else [name, value if isinstance(value, str) else json.dumps(value)]
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=10).hexdigest()


def field_terms(value: Any, name: str = "") -> Iterator[str]:
    """A nested field is named by its path, and a list has each of its values."""
    if isinstance(value, dict):
        yield from (
            term for key, inner in value.items() for term in field_terms(inner, f"{name}.{key}" if name else key)
        )
    elif isinstance(value, list):
        yield from (field_term(name), *(term for inner in value for term in field_terms(inner, name)))
    else:
        yield from (field_term(name), field_term(name, value))
