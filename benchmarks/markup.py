"""The share of extracted tokens that is markup, for each dump, and its number of articles."""

import io
import json
import re
import sys

import harness  # noqa: F401

from corpora import DATA

from clte.errors import InputError
from clte.indexer.dumps.extract import extract

MARKUP = re.compile(
    r"\{\{|\}\}|\[\[|\]\]|\{\||\||''|==|</?[a-zA-Z]+[>/]|<ref|<!--|-->|&[a-z]+;|&#\d|__[A-Z]+__|\b\d+px\b|https?://"
    r"|^(?i:file|image|datei|bild|fichier|archivo|immagine|\w?[ck]at[eé]gor\w+):\w"
    r"|^(?:style|class|align|colspan|rowspan|width|name)="
)

if __name__ == "__main__":
    for path in sorted(DATA.glob("dumps/*wiki*")):
        out = io.BytesIO()
        try:
            tally = extract(path.name[:2], [path], out, workers=1)
        except InputError as error:
            print(error)
            continue
        tokens = [token for line in out.getvalue().splitlines() for token in json.loads(line)["contents"].split()]
        leaks = [at for at, token in enumerate(tokens) if MARKUP.search(token)]
        rate = 10_000 * len(leaks) / max(1, len(tokens))
        print(f"{path.name}: {tally.documents} articles, {len(leaks)} of {len(tokens):,} tokens ({rate:.2f} in 10,000)")
        for at in leaks if "--show" in sys.argv else ():
            print("   ", " ".join(tokens[max(0, at - 4) : at + 4])[:150])
