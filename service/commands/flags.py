"""The arguments and flags that several commands have."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from cyclopts.validators import Number

POSITIVE = Number(gte=1)
Words = Annotated[str, Parameter(allow_leading_hyphen=True)]
Lang = Annotated[str, Parameter(help="A language's code, as es.")]
LangPair = Annotated[str, Parameter(help="Two languages, as in es-en.")]
Langs = Annotated[str | None, Parameter(help="The two languages in order, as in es-en. Detected if left out.")]
QueryLangs = Annotated[str | None, Parameter(help="The query's language, then the index's, as in es-en; or only en.")]
Candidates = Annotated[
    list[str] | None, Parameter("--query-langs", consume_multiple=1, help="The languages that the query may be in.")
]
Fields = Annotated[
    list[str] | None, Parameter(consume_multiple=1, help="A server's fields, as title^2. By default contents.")
]
Json = Annotated[bool, Parameter("--json", help="Print JSON.")]
Output = Annotated[Path | None, Parameter(["--output", "-o"], help="A file to write instead of standard output.")]
System = Annotated[str | None, Parameter(help="hybrid (the default), lexical, celi-1 to celi-4, buap-1 to buap-5.")]
Model = Annotated[Path | None, Parameter(help="A model from `clte train`, instead of --system.")]
Translator = Annotated[str | None, Parameter(help="For buap: gloss (the default), columns, or a Hugging Face model.")]
NliModel = Annotated[str | None, Parameter(help="For hybrid: another entailment model's name or folder.")]
Scheduler = Annotated[str | None, Parameter(help="The address of a Dask scheduler to run the jobs on.")]
Workers = Annotated[int | None, Parameter(validator=POSITIVE, help="Processes to use. By default, by the cores.")]
PairFile = Annotated[Path, Parameter(help="Labelled pairs: TSV, CSV, JSON lines or SemEval XML.")]
Dump = Annotated[Path, Parameter(help="Dumps, JSON lines or folders. By default the downloaded dump.")]
Index = Annotated[str, Parameter(help="An index's name, or the folder of a Pyserini index.")]
Source = Annotated[Path, Parameter(help="A document, a catalogue of strings, or a folder of them.")]
Translation = Annotated[Path, Parameter(help="Its translation, or another version of it.")]
Markup = Annotated[str | None, Parameter(help="text, markdown, rst, json and so on. By default the endings'.")]
Topics = Annotated[Path | None, Parameter(help="Lines of an id, a tab and a query; or TREC's or BEIR's topics.")]
