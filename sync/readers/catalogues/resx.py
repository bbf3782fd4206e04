"""The strings of .NET's resources, without images, a designer's properties and other objects."""

import re
from collections.abc import Iterator

from ..blocks import Block, Malformed
from ..elements import content_places, xml_root

_LOCKED = re.compile(r"\{Locked\}|@Invariant\b", re.IGNORECASE)


def resx_entries(source: str) -> Iterator[Block]:
    """Of a repeated name the first counts, as it does for the compiler."""
    if (root := xml_root(source)).tag != "root":
        raise Malformed(None, f"the resources of RESX stand in <root>, and this has <{root.tag}>.")
    places, seen = content_places(source, root, "data", "value"), set[str]()
    for data in root.iterchildren("data"):
        name, value = data.get("name", ""), next(data.iterchildren("value"), data)
        is_text = data.get("type", "System.String").partition(",")[0] == "System.String" and not data.get("mimetype")
        if is_text and not name.startswith(">>") and name not in seen:
            role = "locked" if _LOCKED.search(data.findtext("comment", "")) else "entry"
            yield Block(*places[value], value.text or "", role, name, syntax="dotnet")
        seen.add(name)
