"""The bodies of the service's requests and answers, for checking and for the OpenAPI description."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Base64Bytes, BaseModel, BeforeValidator, ConfigDict, Field, JsonValue

from ...classifier.systems.registry import SYSTEMS, system_named
from ...classifier.verdict import Verdict
from ...files.storage import checked_name
from ...language.codes import language_code, language_pair
from ...language.words.tokens import LONGEST_TEXT, text_fault
from ...retrieval.evidence.verifying import LONGEST_STATEMENT
from ...retrieval.reranking import Ranked

MOST_TEXTS, LONGEST_ARTICLE = 1000, 500_000
_AUTO = "auto"


def _text(text: str) -> str:
    if cause := text_fault(text):
        raise ValueError(f"The text {cause}")
    return text


def chosen_languages(langs: str | None) -> tuple[str | None, str | None]:
    """The codes in `es-en`, `auto-en` or `pt-BR-auto`. A side that is to be detected has None."""
    if langs is None:
        return None, None
    if found := re.fullmatch(f"{_AUTO}-(.+)|(.+)-{_AUTO}", langs.strip(), re.IGNORECASE):
        second, first = (language_code(name) if name and name.lower() != _AUTO else None for name in found.groups())
        return first, second
    return language_pair(langs)


def _open_pair(langs: str) -> str:
    return "-".join(code or _AUTO for code in chosen_languages(langs))


Text = Annotated[str, AfterValidator(_text), Field(description=f"At most {LONGEST_TEXT:,} characters.")]
Article = Annotated[str, Field(min_length=1, max_length=LONGEST_ARTICLE)]
Langs = Annotated[str, AfterValidator(lambda langs: "-".join(language_pair(langs))), Field(examples=["es-en"])]
OpenLangs = Annotated[
    str,
    AfterValidator(_open_pair),
    Field(examples=["es-en", "auto-en"], description="A side that is `auto` is detected."),
]
IndexName = Annotated[str, AfterValidator(checked_name), Field(description="An index's name, never a path.")]
MemoryName = Annotated[str, AfterValidator(checked_name), Field(description="A memory's name, never a path.")]
SystemName = Annotated[str, AfterValidator(lambda name: system_named(name).name), Field(description=", ".join(SYSTEMS))]
Candidates = Annotated[
    list[Annotated[str, AfterValidator(language_code)]], Field(max_length=10, description="What the query may be in.")
]
Value = str | bool | int | float
Id = Annotated[str, BeforeValidator(lambda given: str(given) if isinstance(given, int) else given)]
Document = Annotated[str, BeforeValidator(lambda given: given.get("text") if isinstance(given, dict) else given)]


def _file_name(name: str) -> str:
    if (
        not name.strip(". ")
        or len(name.encode(errors="replace")) > 200
        or not name.isprintable()
        or {*name} & {*"/\\:"}
    ):
        raise ValueError("A file's name must be short, and have no folder, colon or control character. Rename it.")
    return name


def _example(**body: JsonValue) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [body]})


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class PairBody(_Strict):
    t1: Text
    t2: Text
    id: Id | None = None


class CompareBody(_Strict):
    """One pair as `t1` and `t2`, or many as `pairs`. Without `langs` the languages are detected."""

    model_config = _example(t1="El tren llegó tarde por la nieve.", t2="The train arrived late.", langs="es-en")
    t1: Text | None = None
    t2: Text | None = None
    id: Id | None = None
    pairs: Annotated[list[PairBody], Field(max_length=MOST_TEXTS // 2)] | None = None
    langs: OpenLangs | None = None
    system: SystemName | None = None
    memory: MemoryName | None = None
    words: bool | None = Field(None, description="The evidence on each word. By default, for a single pair only.")


class Verdicts(BaseModel):
    verdicts: list[Verdict]


class File(_Strict):
    name: Annotated[str, AfterValidator(_file_name), Field(description="Its ending says what kind of file it is.")]
    content: Base64Bytes


class ReportBody(_Strict):
    """A source and its translation; or one PO, XLIFF, TMX, Qt or .xcstrings file."""

    model_config = _example(
        files=[
            {"name": "en.txt", "content": "V2FpdCAzIGhvdXJzLg=="},
            {"name": "es.txt", "content": "RXNwZXJlIDUgaG9yYXMu"},
        ],
        langs="en-es",
    )
    files: list[File] = Field(min_length=1, max_length=2)
    was: File | None = Field(None, description="The source's earlier version. Only its edits are then judged.")
    langs: OpenLangs | None = None
    system: SystemName | None = None


class SearchBody(_Strict):
    """`langs` is the query's language, then the index's."""

    model_config = _example(query="la miel de las abejas", index="en", langs="es-en")
    query: Text
    index: IndexName
    langs: Langs | None = None
    query_langs: Candidates = []
    k: int = Field(10, ge=1, le=MOST_TEXTS)
    offset: int = Field(0, ge=0, le=10 * MOST_TEXTS)
    filters: dict[str, Value | Annotated[list[Value], Field(max_length=MOST_TEXTS)]] = Field({}, max_length=20)
    full_text: bool = False
    rerank: Literal["lexical", "hybrid"] | None = None
    memory: MemoryName | None = None


class GapsBody(_Strict):
    """Two articles as `t1` and `t2`; or one or two `titles` in two `indexes`."""

    model_config = _example(t1="El faro se encendió en 1854.", t2="The lighthouse was lit in 1845.", langs="es-en")
    t1: Article | None = None
    t2: Article | None = None
    markup: Literal["text", "markdown", "html", "wikitext"] = "text"
    titles: Annotated[list[Annotated[Text, Field(max_length=500)]], Field(min_length=1, max_length=2)] | None = None
    indexes: Annotated[list[IndexName], Field(min_length=2, max_length=2)] | None = None
    langs: OpenLangs | None = None
    system: SystemName | None = None
    html: bool = Field(False, description="Also give the page with both articles.")


class VerifyBody(_Strict):
    """`langs` is the statement's language, then the index's."""

    model_config = _example(text="Las abejas hacen miel.", index="en", langs="es-en")
    text: Annotated[Text, Field(max_length=LONGEST_STATEMENT)]
    index: IndexName
    langs: Langs | None = None
    system: SystemName | None = None


class MemoryBody(_Strict):
    """`langs` is the text's language, then its translations'. A memory of one pair of languages needs none."""

    model_config = _example(memory="sheets", text="Add a row", langs="en-de")
    memory: MemoryName
    text: Text
    langs: Langs | None = None
    k: int = Field(5, ge=1, le=100)
    least: int = Field(30, ge=0, le=100, description="The lowest match, in per cent.")


class QueryBody(_Strict):
    """`langs` is the query's language, then the documents'; or the documents' alone."""

    model_config = _example(query="la miel de las abejas", langs="es-en", format="opensearch")
    query: Text
    langs: str = Field(examples=["es-en"], max_length=40)
    query_langs: Candidates = []
    format: Literal["json", "opensearch", "lucene"] = "json"
    fields: list[str] = Field([], max_length=20, description="As `title^2`. By default `contents`.")
    memory: MemoryName | None = None


class RerankBody(BaseModel):
    """Cohere's shape. Fields that a client adds are ignored."""

    model_config = _example(model="es-en", query="la miel", documents=["The sea rises.", "Bees make honey."])
    query: Text
    documents: Annotated[list[Document], Field(max_length=MOST_TEXTS)]
    model: str | None = Field(None, description="The languages, as `es-en` or `clte-es-en`; else they are detected.")
    query_langs: Candidates = []
    top_n: int | None = Field(None, ge=1)
    return_documents: bool | None = None


class Reranked(BaseModel):
    id: str
    results: list[Ranked]


class Problem(BaseModel):
    detail: str
    field: str | None
    message: str
