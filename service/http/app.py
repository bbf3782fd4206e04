"""The HTTP routes."""

import logging
from collections.abc import AsyncIterator, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline

from ...classifier.comparer import Choice
from ...classifier.systems.registry import SYSTEMS
from ...classifier.verdict import Verdict
from ...errors import ClteError
from ...retrieval.engines import SearchResult
from ...retrieval.evidence.verifying import Verification
from ...runtime.workers import process_pool
from ...sync.gaps.report import Gaps
from ...views.reports.page import SCRIPT_SOURCE
from .guards import Door
from .lanes import GatheringLane, Lane
from .operations import Operations, compare_each, operations_for, warm_up
from .refusals import Refusal
from .reports import streamed_report
from .schemas import (
    CompareBody,
    GapsBody,
    IndexName,
    MemoryBody,
    Problem,
    QueryBody,
    ReportBody,
    RerankBody,
    Reranked,
    SearchBody,
    Verdicts,
    VerifyBody,
)

_log = logging.getLogger(__name__)
_DATA = Path(__file__).parent / "data"
_POLICY = (  # a report inherits it
    "default-src 'self'; img-src data:; frame-src blob:; style-src 'self' 'unsafe-inline'; "
    f"script-src 'self' {SCRIPT_SOURCE}"
)
_PROBLEMS: dict[int | str, dict[str, Any]] = {status: {"model": Problem} for status in (401, 403, 413, 422, 429, 503)}


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        field = "body" if first["type"] == "json_invalid" else ".".join(map(str, first["loc"][1:])) or "body"
        advice = " Send a JSON object as application/json." if field == "body" else ""
        error = Refusal(422, f"{first['msg'].removeprefix('Value error, ').rstrip('.')}.{advice}", field)
    return (error if isinstance(error, Refusal) else Refusal(503, error)).response


def _preload(operations: Operations) -> None:
    try:
        operations.load_neural_model()
    except ClteError as error:
        _log.warning("Requests for hybrid will get status 503. %s", error)


def create_app(
    choice: Choice, token: str | None = None, queue: int = 256, workers: int = 1, hosts: Collection[str] | None = None
) -> FastAPI:
    """The service. `queue` requests may wait in a lane, and an eighth as many for `hybrid`.

    With more than one of `workers`, short pairs are judged in that many processes.
    """
    operations = operations_for(choice)
    make_pool = partial(process_pool if workers > 1 else ThreadPoolExecutor, workers)
    quick = GatheringLane(make_pool, queue, workers, partial(compare_each, choice))
    bulk, neural = Lane(partial(ThreadPoolExecutor, 2), queue), Lane(partial(ThreadPoolExecutor, 1), max(1, queue // 8))

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        if operations.is_neural(None):
            neural.pool.submit(_preload, operations)
        for _ in range(workers):
            quick.pool.submit(warm_up, choice)
        yield
        for lane in (quick, bulk, neural):
            lane.pool.shutdown(wait=False, cancel_futures=True)

    app = FastAPIOffline(
        title="clte", version=version("clte"), lifespan=lifespan, redoc_url=None, static_url="/docs/viewer"
    )
    # The door checks the token. This only declares it, which gives the viewer its Authorize button.
    routes = APIRouter(dependencies=[Depends(HTTPBearer(auto_error=False))], responses=_PROBLEMS)
    app.add_middleware(Door, token=token, hosts=hosts)
    for kind in (RequestValidationError, Refusal, ClteError):
        app.add_exception_handler(kind, _refuse)
    app.mount("/static", StaticFiles(directory=_DATA, packages=[("clte.views", "data")]))

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(_DATA / "page.html", headers={"Content-Security-Policy": _POLICY})

    @app.get("/health")
    async def health() -> dict[str, Any]:
        """Answers at once, however busy the service is."""
        systems = {name: system.summary for name, system in SYSTEMS.items()}
        found = {"status": "ok", "version": app.version, "default_system": operations.default_system}
        return found | {
            "systems": systems,
            "languages": operations.languages(),
            "right_to_left": operations.right_to_left(),
        }

    @routes.post("/compare", response_model=Verdict | Verdicts)
    async def compare(body: CompareBody) -> Response:
        """The verdict on one pair, or on each of many."""
        lane = neural if operations.is_neural(body.system) else bulk
        if lane is bulk and body.pairs is None and len(body.t1 or "") + len(body.t2 or "") < 4000:
            return await quick.gathered(body)
        return await lane.answer(partial(operations.compare, body))

    @routes.post("/report")
    async def report(body: ReportBody) -> Response:
        """JSON lines: the progress, and last the report, as `clte diff` or `clte check` makes it."""
        lane = neural if operations.is_neural(body.system) else bulk
        return streamed_report(lane, body, operations.choice(body.system))

    @routes.post("/search", response_model=SearchResult)
    async def search(body: SearchBody) -> Response:
        """Search an index with a query in another language."""
        return await (neural if body.rerank == "hybrid" else bulk).answer(partial(operations.search, body))

    @routes.post("/gaps", response_model=Gaps)
    async def gaps(body: GapsBody) -> Response:
        """What each of two articles on one subject has that the other lacks, and where they disagree."""
        return await (neural if operations.is_neural(body.system) else bulk).answer(partial(operations.gaps, body))

    @routes.post("/verify", response_model=Verification)
    async def verify(body: VerifyBody) -> Response:
        """The passages of an index that support or contradict a statement in another language."""
        return await (neural if operations.is_neural(body.system) else bulk).answer(partial(operations.verify, body))

    @routes.post("/query")
    async def query(body: QueryBody) -> Response:
        """A query's weighted translations: as groups, as a body for OpenSearch, or in Lucene's syntax."""
        return await bulk.answer(partial(operations.query, body))

    @routes.post("/memory/search")
    async def memory_search(body: MemoryBody) -> Response:
        """The earlier translations of the texts that are most like this one, with the words that differ."""
        return await bulk.answer(partial(operations.memory_search, body))

    @routes.get("/term")
    async def term(
        index: Annotated[IndexName, Query()],
        word: Annotated[str, Query(max_length=200)],
        limit: Annotated[int, Query(ge=1, le=100)] = 10,
    ) -> Response:
        """A word's df, idf, context windows and nearest neighbours."""
        return await bulk.answer(partial(operations.term, index, word, limit))

    @routes.post("/v1/rerank", response_model=Reranked)
    @routes.post("/v2/rerank", response_model=Reranked)
    async def rerank(body: RerankBody) -> Response:
        """Order documents by how well they cover a query in another language."""
        return await bulk.answer(partial(operations.rerank, body))

    app.include_router(routes)
    return app
