"""Do two texts in different languages say the same thing, and if not, which says more, and what?

The public names are imported when they are first used, so that `import clte` costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import ClteError, InputError, LanguageError, NotFoundError, StorageError, UnavailableError

if TYPE_CHECKING:
    from .classifier.comparer import Comparer, compare
    from .classifier.experiments.evaluation import evaluate
    from .classifier.experiments.training import train
    from .classifier.pairs import Pair
    from .classifier.systems.models import Model, load_model
    from .classifier.verdict import Finding, Verdict
    from .indexer.build import build_index
    from .indexer.dumps.download import download_dump
    from .indexer.generations import add_documents, delete_documents
    from .indexer.index import WikiIndex
    from .indexer.jvm import prepare_java, start_java
    from .indexer.vectors import VectorSettings
    from .matcher.lexicons.added import add_lexicon
    from .matcher.lexicons.lexicon import Lexicon
    from .matcher.matcher import Matcher
    from .matcher.memories.memory import Memory
    from .matcher.memories.store import list_memories, remove_memory
    from .matcher.packs.building import build_language
    from .matcher.packs.store import list_languages, remove_language
    from .retrieval.evidence.verifying import verify
    from .retrieval.lucene import Searcher
    from .retrieval.opensearch import OpenSearchSearcher
    from .retrieval.reranking import rerank
    from .retrieval.translating import query
    from .sync.edits.unfuzzy import unfuzzy
    from .sync.folders import diff
    from .sync.gaps.comparing import gaps
    from .sync.gaps.ranking import all_gaps
    from .sync.memories.building import build_memory
    from .sync.project.baseline import write_baseline
    from .sync.project.check import check
    from .sync.project.status import status
    from .sync.readers.translations import read_pairs

_MODULES = {
    "classifier.comparer": ("Comparer", "compare"),
    "classifier.experiments.evaluation": ("evaluate",),
    "classifier.systems.models": ("Model", "load_model"),
    "sync.readers.translations": ("read_pairs",),
    "classifier.pairs": ("Pair",),
    "classifier.experiments.training": ("train",),
    "classifier.verdict": ("Finding", "Verdict"),
    "indexer.build": ("build_index",),
    "indexer.dumps.download": ("download_dump",),
    "indexer.generations": ("add_documents", "delete_documents"),
    "retrieval.opensearch": ("OpenSearchSearcher",),
    "retrieval.translating": ("query",),
    "indexer.index": ("WikiIndex",),
    "indexer.jvm": ("prepare_java", "start_java"),
    "indexer.vectors": ("VectorSettings",),
    "matcher.lexicons.added": ("add_lexicon",),
    "retrieval.reranking": ("rerank",),
    "matcher.lexicons.lexicon": ("Lexicon",),
    "matcher.packs.building": ("build_language",),
    "matcher.packs.store": ("list_languages", "remove_language"),
    "matcher.matcher": ("Matcher",),
    "matcher.memories.memory": ("Memory",),
    "matcher.memories.store": ("list_memories", "remove_memory"),
    "sync.memories.building": ("build_memory",),
    "retrieval.lucene": ("Searcher",),
    "sync.edits.unfuzzy": ("unfuzzy",),
    "sync.folders": ("diff",),
    "sync.gaps.comparing": ("gaps",),
    "sync.gaps.ranking": ("all_gaps",),
    "retrieval.evidence.verifying": ("verify",),
    "sync.project.baseline": ("write_baseline",),
    "sync.project.check": ("check",),
    "sync.project.status": ("status",),
}
__all__ = [
    "ClteError",
    "Comparer",
    "Finding",
    "InputError",
    "LanguageError",
    "Lexicon",
    "Matcher",
    "Memory",
    "Model",
    "NotFoundError",
    "OpenSearchSearcher",
    "Pair",
    "Searcher",
    "StorageError",
    "UnavailableError",
    "VectorSettings",
    "Verdict",
    "WikiIndex",
    "add_documents",
    "add_lexicon",
    "all_gaps",
    "build_index",
    "build_language",
    "build_memory",
    "check",
    "compare",
    "delete_documents",
    "diff",
    "download_dump",
    "evaluate",
    "gaps",
    "list_languages",
    "list_memories",
    "load_model",
    "prepare_java",
    "query",
    "read_pairs",
    "remove_language",
    "remove_memory",
    "rerank",
    "start_java",
    "status",
    "train",
    "unfuzzy",
    "verify",
    "write_baseline",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
