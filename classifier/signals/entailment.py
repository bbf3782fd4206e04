"""An entailment model's answer with each text as the premise. Only a `hybrid` stored without a judge asks for it."""

import numpy as np

from ..neural.entailment import CONTRADICTION, entailment_model
from ..systems.models import Model
from .contract import PairBatch, Signal

SYSTEMS = ()


def signal(batch: PairBatch, model: Model) -> Signal:
    probe = model.words.probe if model.words else {}
    found, lacking = entailment_model(batch.resources.nli_model).both_ways(batch.matches, probe)
    columns = {name: np.log(found[..., at]) for at, name in enumerate(("entailment", "neutral", "contradiction"))}
    return Signal(columns, lacking=lacking, contradiction=found[..., CONTRADICTION].mean(axis=1))
