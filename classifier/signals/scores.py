"""The CELI paper's match scores."""

from ..systems.models import Model
from .contract import PairBatch, Signal

SYSTEMS = ("celi-1", "celi-2", "celi-3")


def signal(batch: PairBatch, model: Model) -> Signal:
    return Signal({"t1_to_t2": batch.matched.scores[::2], "t2_to_t1": batch.matched.scores[1::2]})
