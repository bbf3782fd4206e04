import asyncio
import json
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from conftest import PAIRS, SENTENCES

import clte
from clte.classifier.comparer import Choice
from clte.runtime.workers import process_pool
from clte.service.http.lanes import GatheringLane
from clte.service.http.operations import Operations, compare_each
from clte.service.http.refusals import Refusal
from clte.service.http.schemas import CompareBody


def outcomes(lane, *rounds):
    async def run():
        return [await asyncio.gather(*map(lane.gathered, items), return_exceptions=True) for items in rounds]

    try:
        found = asyncio.run(run())
    finally:
        lane.pool.shutdown()
    return [[one.response.status_code if isinstance(one, Refusal) else one for one in answers] for answers in found]


def test_waiting_items_go_together_and_the_queue_is_bounded():
    sizes = []

    def doubled(items):
        sizes.append(len(items))
        return [Refusal(422, "No.") if item == 3 else 2 * item for item in items]

    lane = GatheringLane(partial(ThreadPoolExecutor, 1), 20, 1, doubled)
    assert outcomes(lane, range(22), [50]) == [[0, 2, 4, 422, *range(8, 40, 2), 429, 429], [100]]
    assert sizes == [16, 4, 1]


class Fatal:
    def __reduce__(self):
        return os._exit, (1,)


def test_a_worker_that_dies_fails_its_batch_and_is_replaced():
    lane = GatheringLane(partial(process_pool, 1), 2, 1, list)
    assert outcomes(lane, ["a", Fatal()], ["b", "c"]) == [[503, 503], ["b", "c"]]


@pytest.mark.parametrize("bad", [{"t1": "Llueve."}, {"t1": "Llueve.", "t2": "It rains.", "langs": "hy-en"}])
def test_a_request_in_a_batch_is_answered_as_it_is_alone(tmp_path, bad):
    choice, pairs = Choice("lexical", home=tmp_path), clte.read_pairs(PAIRS).pairs
    ways = {}, {"words": False}, {"system": "celi-3"}, {"id": "7"}
    good = [{"t1": one.t1, "t2": one.t2, "langs": "es-en"} | way for one, way in zip(pairs, ways * 2)]
    good.append({"t1": SENTENCES["ja"][0], "t2": SENTENCES["pt"][0]})
    first, *others = bodies = [CompareBody(**body) for body in (bad, *good)]
    operations, (refusal, *answers) = Operations(choice), compare_each(choice, bodies)
    with pytest.raises(Refusal) as alone:
        operations.compare(first)
    assert refusal.content == alone.value.content
    assert [json.loads(one.body) for one in answers] == json.loads(json.dumps([*map(operations.compare, others)]))
    assert set(operations.compare_together(bodies)) == set(range(1, len(bodies)))


def test_a_pair_that_breaks_its_batch_fails_alone(tmp_path, monkeypatch):
    judge = clte.Comparer.decide

    def fragile(self, pairs):
        pairs = list(pairs)
        if any(pair.t1 == "Nieva." for pair in pairs):
            raise ZeroDivisionError
        return judge(self, pairs)

    monkeypatch.setattr(clte.Comparer, "decide", fragile)
    bodies = [CompareBody(t1=t1, t2="It rains.", langs="es-en") for t1 in ("Nieva.", "Llueve.")]
    error, answer = compare_each(Choice("lexical", home=tmp_path), bodies)
    assert isinstance(error, ZeroDivisionError) and answer.status_code == 200
