"""Bounded queues for the service's work."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Executor
from functools import partial
from typing import Generic, TypeVar

from starlette.responses import Response

from .refusals import Refusal, json_response

_MOST_GATHERED = 16
Item = TypeVar("Item")
Result = TypeVar("Result")


def _answered(work: Callable[[], object]) -> Response:
    return json_response(work())


class Lane:
    """Threads or processes with a bounded queue. Work in one lane never waits for work in another."""

    def __init__(self, make_pool: Callable[[], Executor], places: int) -> None:
        self._make_pool, self.pool, self._free = make_pool, make_pool(), places

    def _queued(self, start: Callable[[], asyncio.Future[Result]]) -> asyncio.Future[Result]:
        if not self._free:
            raise Refusal(429, "The queue is full. Try again shortly.")
        future = start()
        self._free -= 1
        future.add_done_callback(self._release)
        return future

    def _release(self, _: object) -> None:
        self._free += 1

    async def _result(self, work: Callable[[], Result]) -> Result:
        pool = self.pool
        try:
            return await asyncio.wrap_future(pool.submit(work))
        except BrokenExecutor as error:
            self.pool = self._make_pool() if pool is self.pool else self.pool
            raise Refusal(503, "A worker process died, and was replaced. Try again.") from error

    def submit(self, work: Callable[[], Result]) -> asyncio.Future[Result]:
        return self._queued(lambda: asyncio.create_task(self._result(work)))

    async def answer(self, work: Callable[[], object]) -> Response:
        return await self.submit(partial(_answered, work))


class GatheringLane(Lane, Generic[Item]):
    """The items that wait go to the next free worker together. None waits for company.

    `work` gives each item of a list its answer or its error.
    """

    def __init__(
        self,
        make_pool: Callable[[], Executor],
        places: int,
        workers: int,
        work: Callable[[list[Item]], Sequence[Response | Exception]],
    ) -> None:
        super().__init__(make_pool, places)
        self._workers, self._work = workers, work
        self._waiting: list[tuple[Item, asyncio.Future[Response | Exception]]] = []
        self._senders: list[asyncio.Task[None]] = []

    async def gathered(self, item: Item) -> Response:
        future: asyncio.Future[Response | Exception] = self._queued(asyncio.Future)
        self._waiting.append((item, future))
        self._senders = [sender for sender in self._senders if not sender.done()]
        if len(self._senders) < self._workers:
            self._senders.append(asyncio.create_task(self._send()))
        if isinstance(answer := await future, Exception):
            raise answer
        return answer

    async def _send(self) -> None:
        while taken := self._waiting[:_MOST_GATHERED]:
            del self._waiting[:_MOST_GATHERED]
            try:
                answers = await self._result(partial(self._work, [item for item, _ in taken]))
            except Exception as error:  # each request raises it
                answers = [error] * len(taken)
            for (_, future), answer in zip(taken, answers):
                if not future.cancelled():
                    future.set_result(answer)
