"""Results as people read them in a terminal. Users' text is never taken for markup."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from .console import CONTROL

if TYPE_CHECKING:
    from ..classifier.experiments.evaluation import Evaluation
    from ..classifier.sieve import Tally
    from ..classifier.verdict import Finding, Verdict, WordEvidence
    from ..matcher.memories.nearest import Nearest
    from ..retrieval.engines import SearchResult

MEANINGS = {
    "bidirectional": "The two texts say the same.",
    "forward": "T1 says more than T2.",
    "backward": "T2 says more than T1.",
    "no_entailment": "Each text says something that the other does not.",
}
SEVERITY_STYLES = {"error": "bold red", "warning": "bold yellow"}
_STYLES = {"none": "red", "neighbour": "yellow", "composed": "yellow", "meaning": "yellow"}
_BAR = 30
_MARKED = "bold red underline"


def safe_text(text: str, style: str = "") -> Text:
    return Text(CONTROL.sub("�", text).replace("\n", " ").replace("\t", " "), style)


def marked_text(text: str, spans: Iterable[tuple[int, int]]) -> Text:
    marked = safe_text(text)
    for span in spans:
        marked.stylize(_MARKED, *span)
    return marked


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """Plain columns. A cell is folded and never cut."""
    found = Table(box=None, pad_edge=False, header_style="bold", show_header=any(header))
    for name in header:
        found.add_column(safe_text(name), overflow="fold")
    for row in rows:
        found.add_row(*(cell if isinstance(cell, Text) else safe_text(str(cell)) for cell in row))
    return found


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit with 1, which says that errors were found


def show(parts: Iterable[RenderableType], file: Any = None, soft_wrap: bool = False) -> None:
    """Print in colour on a terminal; plainly, and without folding, into a pipe or a file."""
    console = _Console(file=file, highlight=False, markup=False, emoji=False)
    for part in parts:
        if console.is_terminal:
            console.print(part, soft_wrap=soft_wrap)
        else:
            lines = console.render_lines(part, console.options.update_width(100_000), pad=False)
            console.out("\n".join("".join(piece.text for piece in line).rstrip() for line in lines))


def _word_row(word: "WordEvidence") -> list[object]:
    why = word.kind if word.kind != "none" else "no counterpart"
    why += f" via {word.via}" if word.via else ""
    why += f" ({word.similarity:.2f})" if word.kind != "none" and word.similarity < 1 else ""
    style = _STYLES.get(word.kind, "green")
    return [safe_text(word.text, style), word.counterpart or "", safe_text(why, style), f"{word.weight:.2f}"]


def _finding(finding: "Finding") -> Text:
    kind = f"{finding.kind}: ", SEVERITY_STYLES[finding.severity]
    return Text.assemble(kind, safe_text(finding.message), " (warning)" if finding.severity == "warning" else "")


def verdict_view(verdict: "Verdict", texts: Sequence[str]) -> Iterable[RenderableType]:
    """The label, what only one side has, and what matched what and why."""
    meaning = "The texts contradict each other." if (verdict.contradiction or 0) > 0.5 else MEANINGS[verdict.label]
    yield Text.assemble((verdict.label, "bold cyan"), f"  {meaning}")
    if verdict.untranslated:
        yield Text("One text is an untranslated copy of the other.", "bold yellow")
    for one in () if verdict.untranslated else verdict.findings:
        yield _finding(one)
        yield from (safe_text(f"    {line}", "dim") for line in one.advice())
    yield Text("  ".join(f"{label} {share:.2f}" for label, share in verdict.probabilities.items()), "dim")
    sides = zip(("t1", "t2"), verdict.langs.split("-"), texts, (verdict.only_in_t1, verdict.only_in_t2))
    for side, lang, text, spans in sides:
        yield Text.assemble(
            "\n", (f"{side.upper()} ({lang})  ", "bold"), marked_text(text, ((s.start, s.end) for s in spans))
        )
        if spans:
            yield Text.assemble(f"Only in {side.upper()}: ", safe_text(" | ".join(span.text for span in spans), "red"))
        yield table(("word", "counterpart", "why", "weight"), map(_word_row, (verdict.words or {}).get(side, ())))
    scores = "T1→T2 {t1_to_t2:.2f}, T2→T1 {t2_to_t1:.2f}".format(**verdict.match_scores)
    weights = ", ".join(f"{lang} from {source}" for lang, source in verdict.weights.items())
    yield Text(
        f"\n{verdict.system}; similarity {verdict.similarity:.2f}; match scores {scores}; weights: {weights}", "dim"
    )


def evaluation_view(results: Sequence["Evaluation"]) -> Iterable[RenderableType]:
    """One table of every file and system, then each one's confusion matrix and signature."""
    short, rows = ("bidir", "forw", "backw", "no_ent"), []
    for at, result in enumerate(results):
        figures = result.figures
        interval = "{:.2f}-{:.2f}".format(*figures["accuracy_interval"])
        recalls = (f"{label['recall']:.3f}" for label in figures["labels"].values())
        name = f"{result.system}*" if result.fitted_rows else result.system
        rows.append(
            [
                result.file,
                name,
                figures["n"],
                f"{figures['accuracy']:.3f}",
                interval,
                f"{figures['macro_f1']:.3f}",
                *recalls,
            ]
        )
        if at + 1 == len(results) or results[at + 1].dataset is not result.dataset:
            rows += [[result.file, f"({n})", figures["n"], f"{value:.3f}"] for n, value in result.baselines.items()]
    yield table(("file", "system", "n", "accuracy", "95%", "macro-F1", *short), rows)
    yield Text("The last four columns are each label's recall.", "dim")
    if any(result.fitted_rows for result in results):
        yield Text("* Scored on rows that it was fitted on.", "yellow")
    for result in results:
        yield (
            safe_text(f"{result.file}, {result.system}", "bold").append(f"  {result.signature}", "dim not bold").copy()
        )
        labels, confusion = result.figures["labels"], result.figures["confusion"]
        yield table(
            ("gold \\ answer", *short, "precision", "recall", "F1"),
            (
                [name, *row.values(), *(f"{labels[name][m]:.3f}" for m in ("precision", "recall", "f1"))]
                for name, row in confusion.items()
            ),
        )


def facts_view(manifest: Mapping[str, Any]) -> Iterable[RenderableType]:
    """A manifest, one fact a line."""

    def plain(value: Any) -> str:
        if isinstance(value, dict):
            return ", ".join(f"{name} {inner}" for name, inner in value.items())
        return "; ".join(map(plain, value)) if isinstance(value, list) else "none" if value is None else str(value)

    yield table(("", ""), ((name, plain(value)) for name, value in manifest.items()))


def rows_view(rows: Sequence[Mapping[str, Any]]) -> Iterable[RenderableType]:
    """Records that have the same fields."""
    yield table(list(rows[0]), (["" if value is None else value for value in row.values()] for row in rows))


def languages_view(rows: Sequence[Mapping[str, Any]]) -> Iterable[RenderableType]:
    """What each language has, and its figures."""

    def cell(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return (
            "-"
            if value is None
            else f"{value:,}"
            if isinstance(value, int)
            else f"{value:.3f}"
            if isinstance(value, float)
            else str(value)
        )

    names = {"code": "code", "name": "language", "pack": "pack", "words": "words", "lemmas": "lemmas", "index": "index"}
    names |= {"auc_other": "other", "auc_cut": "cut", "called_same": "same"}
    yield table(list(names.values()), ([cell(row[name]) for name in names] for row in rows))
    yield Text(
        "With `lexical` on news, beside English. other, cut: the AUC of true translations against another", "dim"
    )
    yield Text("sentence's, and against themselves cut short. same: the share called the same. -: not measured.", "dim")


def indexes_view(found: Sequence[Mapping[str, Any]]) -> Iterable[RenderableType]:
    """One line for each index's manifest."""
    rows = ((i["name"], i["lang"], i["documents"], (i["vectors"] or {}).get("words", 0), i["built"]) for i in found)
    yield table(("name", "language", "documents", "vectors", "built"), rows)


def term_view(facts: Mapping[str, Any]) -> Iterable[RenderableType]:
    """What an index knows of a word."""
    yield safe_text(facts["term"], "bold").append(
        f"  df {facts['df']:,} of {facts['documents']:,}  idf {facts['idf']:.3f}"
    )
    for window in facts["windows"]:
        middle = safe_text(f" {facts['term']} ", "bold cyan")
        yield Text.assemble(
            safe_text(f"[{window['document']}] ", "dim"), safe_text(window["left"]), middle, safe_text(window["right"])
        )
    if facts["neighbours"]:
        yield table(("neighbour", "cosine"), ((one["word"], f"{one['cosine']:.3f}") for one in facts["neighbours"]))


def search_view(result: "SearchResult") -> Iterable[RenderableType]:
    """The translations that were used, and the hits."""
    for group in result.groups:
        yield safe_text(f"{group.word} → {', '.join(group.translations)}  ({group.kind})", "dim")
    for rank, hit in enumerate(result.hits, start=result.offset + 1):
        yield Text.assemble(
            f"\n{rank}. ",
            safe_text(hit.title or hit.id, "bold"),
            safe_text(f"  id {hit.id}, score {hit.score:.2f}", "dim"),
        )
        if hit.text or hit.snippet:
            yield safe_text(f"   {hit.text or hit.snippet}")
    if not result.hits:
        yield Text("No document holds any of these words.")


def nearest_view(text: str, found: Sequence["Nearest"]) -> Iterable[RenderableType]:
    """Brackets hold the words that differ, so that they show without colour too."""
    for one in found:
        line, at = Text.assemble((f"{one.match:3}%  ", "bold")), 0
        for start, end in one.only_in_t1:
            line, at = line + safe_text(one.t1[at:start]) + safe_text(f"[{one.t1[start:end]}]", _MARKED), end
        lacks = ", ".join(text[slice(*place)] for place in one.only_in_text)
        yield line + safe_text(one.t1[at:]) + safe_text(f"  (yours has: {lacks})" if lacks else "", "dim")
        yield Text.assemble("      ", safe_text(one.t2), safe_text(f"  {one.origin}", "dim"))
    if not found:
        yield Text("No earlier text is like this one.")


def sifting_summary(tally: "Tally") -> str:
    """The counts, and a histogram that says what each threshold would keep."""
    total, rejected, size = sum(tally.scores), tally.reasons.total(), len(tally.scores)
    lines = [f"Kept {total - rejected:,} of {total:,} rows, at the threshold {tally.threshold:g}."]
    if rejected:
        lines.append(f"Rejected: {', '.join(f'{n:,} {kind}' for kind, n in tally.reasons.most_common())}.")
    for at, count in enumerate(tally.scores if total else ()):
        bar, kept = "#" * round(_BAR * count / max(tally.scores)), sum(tally.scores[at:]) / total
        low, high = at / size, (at + 1) / size
        lines.append(f"{low:.1f}-{high:.1f} {bar:{_BAR}} {count:>10,}  {kept:4.0%} score {low:.1f} or more")
    return "\n".join(lines)
