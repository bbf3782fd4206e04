"""Write the status in one of its formats."""

import codecs
import sys
from typing import IO

from ...sync.project.status import Status
from ..console import json_line
from ..terminal import show
from .page import status_page
from .text import status_text

FORMATS = "text", "json", "html"


def write_status(status: Status, kind: str, file: IO[bytes]) -> None:
    writer = codecs.getwriter("utf-8")(file, "backslashreplace")
    if kind == "text":
        show(status_text(status), None if file is sys.stdout.buffer else writer)
    else:
        writer.writelines(status_page(status) if kind == "html" else [json_line(status.to_dict())])
