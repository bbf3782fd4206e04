"""Do two texts in different languages say the same thing, and if not, which says more, and what?

The public names are imported when they are first used, so that `import clte` costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import ClteError, InputError, LanguageError, NotFoundError, StorageError, UnavailableError

if TYPE_CHECKING:
    from .classifier.comparer import Comparer, compare
    from .classifier.evaluation import evaluate
    from .classifier.models import Model, load_model
    from .classifier.pair_files import read_pairs
    from .classifier.pairs import Pair
    from .classifier.training import train
    from .classifier.verdict import Verdict
    from .indexer.build import build_index
    from .indexer.download import download_dump
    from .indexer.index import WikiIndex
    from .indexer.jvm import prepare_java, start_java
    from .indexer.vectors import VectorSettings
    from .matcher.added import add_lexicon
    from .matcher.covering import rerank
    from .matcher.lexicon import Lexicon
    from .matcher.matcher import Matcher
    from .matcher.search import Searcher
    from .sync.folders import diff

_MODULES = {
    "classifier.comparer": ("Comparer", "compare"),
    "classifier.evaluation": ("evaluate",),
    "classifier.models": ("Model", "load_model"),
    "classifier.pair_files": ("read_pairs",),
    "classifier.pairs": ("Pair",),
    "classifier.training": ("train",),
    "classifier.verdict": ("Verdict",),
    "indexer.build": ("build_index",),
    "indexer.download": ("download_dump",),
    "indexer.index": ("WikiIndex",),
    "indexer.jvm": ("prepare_java", "start_java"),
    "indexer.vectors": ("VectorSettings",),
    "matcher.added": ("add_lexicon",),
    "matcher.covering": ("rerank",),
    "matcher.lexicon": ("Lexicon",),
    "matcher.matcher": ("Matcher",),
    "matcher.search": ("Searcher",),
    "sync.folders": ("diff",),
}
__all__ = [
    "ClteError", "Comparer", "InputError", "LanguageError", "Lexicon", "Matcher", "Model", "NotFoundError",
    "Pair", "Searcher", "StorageError", "UnavailableError", "VectorSettings", "Verdict", "WikiIndex",
    "add_lexicon", "build_index", "compare", "diff", "download_dump", "evaluate", "load_model",
    "prepare_java", "read_pairs", "rerank", "start_java", "train",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
