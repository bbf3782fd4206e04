"""What an index teaches: Armenian from its dump alone, and Greek and Japanese beside their built-in packs."""

import tempfile
from dataclasses import replace
from pathlib import Path

from harness import CLTE, measured

from corpora import DATA
from languages import on_news

from clte import Comparer, Matcher, WikiIndex
from clte.files.archives import save_archive
from clte.matcher.packs.building import index_sources
from clte.matcher.packs.making import make_pack
from clte.matcher.packs.space import shared_space
from clte.matcher.packs.store import built_path, shipped_pack


def report(name: str, lang: str, home: str, **indexes: WikiIndex) -> None:
    matcher = Matcher(f"{lang}-en", home, indexes=indexes)
    print(f"{lang}, {name}: {on_news(Comparer(f'{lang}-en', 'lexical', matcher=matcher))}", flush=True)


def without_refinement(index: WikiIndex, home: str) -> None:
    """The encoder's meanings alone. The first build's encoded words are gone, so this takes as long again."""
    sources = replace(index_sources(index, Path(home) / "work"), attested={}, trust={}, neighbours={})
    pack = make_pack(sources, shared_space(), shipped_pack("en"), index=index.name)
    save_archive(built_path(index.lang, home), pack.manifest, pack.arrays)


if __name__ == "__main__":
    for code in ("hy", "el", "ja"):
        with tempfile.TemporaryDirectory() as folder:
            dump = DATA / f"dumps/{code}wiki-first-pages.xml.bz2"
            times = [measured([CLTE, "index", "build", code, dump, "--home", folder])]
            opened = WikiIndex(code, folder)
            if code != "hy":
                report("the built-in pack", code, folder)
                report("with the index", code, folder, **{code: opened})
            times.append(measured([CLTE, "language", "build", code, "--home", folder]))
            print(f"{code}: {opened.documents} articles;", *("{:.0f} s, {:.0f} MB;".format(*one) for one in times))
            report("with the index and its pack", code, folder, **{code: opened})
            if code == "hy":
                without_refinement(opened, folder)
                report("with a pack that has no contexts or titles", code, folder, hy=opened)
