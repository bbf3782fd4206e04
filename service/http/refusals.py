"""Answers other than 200. Each has a `detail` for programmers, and a `message` for whoever uses their program."""

import json
import re
from typing import Any

from starlette.responses import Response

_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}
_TEXTS = {"t1": "Text 1", "t2": "Text 2"}
_REMEDIES = {"langs": "Choose the two languages.", "system": "Choose another system.", "files": "Choose other files."}
_REMEDIES |= dict.fromkeys(_TEXTS, "Shorten it, or give it as a document.")


def json_response(content: Any, status: int = 200) -> Response:
    """ASCII JSON, which can carry any string that a request did."""
    return Response(json.dumps(content), status, _HEADERS.get(status), "application/json")


def _for_people(detail: str, field: str | None) -> str:
    """The library's messages are a cause and then remedies. One that names a command or a flag gives way to ours."""
    named = detail.replace("The text ", f"{_TEXTS.get(field or '', 'The text')} ", 1)
    cause, *remedies = re.split(r"(?<=\.) (?=[A-Z`])", re.sub(r"\bT([12])\b", r"text \1", named))
    plain = [one for one in remedies if "`" not in one and "--" not in one]
    if plain != remedies and field in _REMEDIES:
        plain.append(_REMEDIES[field])
    return " ".join([cause, *plain]).strip()


class Refusal(Exception):
    """`field` names the part of the request that is at fault."""

    def __init__(self, status: int, detail: object, field: str | None = None) -> None:
        super().__init__(status, str(detail), field)
        named = f"{field}: {str(detail).replace('--langs ', f'`{field}`: ')}" if field else str(detail)
        self.content = {"detail": named, "field": field, "message": _for_people(str(detail), field)}
        self.response = json_response(self.content, status)
