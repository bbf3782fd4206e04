"""32 clients on loopback send `lexical` comparisons, one pair a request, for three rounds of ten seconds."""

import http.client
import json
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle

from harness import CLTE, memory_mb

from corpora import DATA, table

CLIENTS, SECONDS = 32, 10
FILE = "pairs/clte.es-en.tsv"


def client(number: int, port: int, expected: list[dict]) -> Counter[str]:
    line, counts, end = http.client.HTTPConnection("127.0.0.1", port), Counter(), time.perf_counter() + SECONDS
    for row, wanted in cycle(list(zip(table(FILE), expected))[number::CLIENTS]):
        body = json.dumps({"t1": row["t1"], "t2": row["t2"], "langs": "es-en", "system": "lexical"})
        line.request("POST", "/compare", body.encode(), {"Content-Type": "application/json"})
        response = line.getresponse()
        verdict = json.load(response)
        same = all(
            verdict.get(field) == wanted[field] for field in ("label", "probabilities", "only_in_t1", "only_in_t2")
        )
        counts.update([f"status {response.status}", "as the command line" if same else "different"])
        if time.perf_counter() > end:
            break
    return counts


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        options = ["--system", "lexical", "--home", home]
        lines = subprocess.check_output([CLTE, "classify", DATA / FILE, "--format", "jsonl", *options]).splitlines()
        with subprocess.Popen([CLTE, "serve", "--port", "0", *options], stderr=subprocess.PIPE, text=True) as server:
            address = server.stderr.readline().split()[2]
            work = partial(
                client, port=int(address.rstrip("/").rpartition(":")[2]), expected=list(map(json.loads, lines))
            )
            try:
                for _ in range(3):
                    with ThreadPoolExecutor(CLIENTS) as pool:
                        start, total = time.perf_counter(), sum(pool.map(work, range(CLIENTS)), Counter())
                    speed = total["status 200"] / (time.perf_counter() - start)
                    print(f"{speed:.0f} a second; {dict(total)}; {memory_mb(server.pid):.0f} MB", flush=True)
            finally:
                server.terminate()
