"""The arguments and flags that several commands have."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Lang = Annotated[str, Argument(help="A language's code, as es.")]
LangPair = Annotated[str, Argument(help="Two languages, as in es-en.")]
Langs = Annotated[str | None, Option(help="The two languages in order, as in es-en. Detected if left out.")]
QueryLangs = Annotated[str | None, Option(help="The query's language, then the index's, as in es-en; or only en.")]
Candidates = Annotated[list[str] | None, Option("--query-langs", help="The languages that the query may be in.")]
Fields = Annotated[list[str] | None, Option(help="A server's fields, as title^2. By default contents.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Written = partial(Option, writable=True, readable=False)
"""A flag that names an output. Every other path of a command line is taken for an input."""
Output = Annotated[Path | None, Written("--output", "-o", help="A file instead of standard output.")]
System = Annotated[str | None, Option(help="hybrid (the default), lexical, celi-1 to celi-4, buap-1 to buap-5.")]
Model = Annotated[Path | None, Option(help="A model from `clte train`, instead of --system.")]
Translator = Annotated[str | None, Option(help="For buap: gloss (the default), columns, or a Hugging Face model.")]
NliModel = Annotated[str | None, Option(help="For hybrid: another entailment model's name or folder.")]
Memory = Annotated[str | None, Option(metavar="NAME", help="A memory of the project's own translations.")]
Scheduler = Annotated[str | None, Option(help="The address of a Dask scheduler to run the jobs on.")]
Workers = Annotated[int | None, Option(min=1, help="Processes to use. By default, by the cores.")]
PairFiles = Annotated[list[Path], Argument(help="Labelled pairs: TSV, CSV, JSON lines or SemEval XML.")]
Dumps = Annotated[list[Path] | None, Argument(help="Dumps, JSON lines or folders. By default the downloaded dump.")]
Index = Annotated[str, Option(help="An index's name, or the folder of a Pyserini index.")]
Source = Annotated[Path, Argument(help="A document, a catalogue of strings, or a folder of them.")]
Translation = Annotated[Path, Argument(help="Its translation, or another version of it.")]
Markup = Annotated[str | None, Option(help="text, markdown, rst, json and so on. By default the endings'.")]
Topics = Annotated[Path | None, Option(help="Lines of an id, a tab and a query; or TREC's or BEIR's topics.")]
