"""The bodies of the service's requests and answers, for checking and for the OpenAPI description."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from ...classifier.systems.registry import SYSTEMS, system_named
from ...classifier.verdict import Verdict
from ...files.storage import checked_name
from ...language.codes import language_code, language_pair
from ...language.words.tokens import LONGEST_TEXT, text_fault
from ...retrieval.reranking import Ranked

MOST_TEXTS = 1000


def _text(text: str) -> str:
    if cause := text_fault(text):
        raise ValueError(f"The text {cause}")
    return text


Text = Annotated[str, AfterValidator(_text), Field(description=f"At most {LONGEST_TEXT:,} characters.")]
Langs = Annotated[str, AfterValidator(lambda langs: "-".join(language_pair(langs))), Field(examples=["es-en"])]
IndexName = Annotated[str, AfterValidator(checked_name), Field(description="An index's name, never a path.")]
SystemName = Annotated[str, AfterValidator(lambda name: system_named(name).name), Field(description=", ".join(SYSTEMS))]
Candidates = Annotated[
    list[Annotated[str, AfterValidator(language_code)]], Field(max_length=10, description="What the query may be in.")
]
Value = str | bool | int | float
Id = Annotated[str, BeforeValidator(lambda given: str(given) if isinstance(given, int) else given)]
Document = Annotated[str, BeforeValidator(lambda given: given.get("text") if isinstance(given, dict) else given)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class PairBody(_Strict):
    t1: Text
    t2: Text
    id: Id | None = None


class CompareBody(_Strict):
    """One pair as `t1` and `t2`, or many as `pairs`. Without `langs` the languages are detected."""

    t1: Text | None = None
    t2: Text | None = None
    id: Id | None = None
    pairs: Annotated[list[PairBody], Field(max_length=MOST_TEXTS // 2)] | None = None
    langs: Langs | None = None
    system: SystemName | None = None
    words: bool | None = Field(None, description="The evidence on each word. By default, for a single pair only.")


class Verdicts(BaseModel):
    verdicts: list[Verdict]


class SearchBody(_Strict):
    """`langs` is the query's language, then the index's."""

    query: Text
    index: IndexName
    langs: Langs | None = None
    query_langs: Candidates = []
    k: int = Field(10, ge=1, le=MOST_TEXTS)
    offset: int = Field(0, ge=0, le=10 * MOST_TEXTS)
    filters: dict[str, Value | Annotated[list[Value], Field(max_length=MOST_TEXTS)]] = Field({}, max_length=20)
    full_text: bool = False
    rerank: Literal["lexical", "hybrid"] | None = None


class QueryBody(_Strict):
    """`langs` is the query's language, then the documents'; or the documents' alone."""

    query: Text
    langs: str = Field(examples=["es-en"], max_length=40)
    query_langs: Candidates = []
    format: Literal["json", "opensearch", "lucene"] = "json"
    fields: list[str] = Field([], max_length=20, description="As `title^2`. By default `contents`.")


class RerankBody(BaseModel):
    """Cohere's shape. Fields that a client adds are ignored."""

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
