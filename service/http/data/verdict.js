// Show the verdict on one pair.

import { $, element, say } from "./answers.js";

const LABELS = {
  bidirectional: ["The same", "The two texts say the same."],
  forward: ["Text 1 says more", "Text 1 says more than text 2."],
  backward: ["Text 2 says more", "Text 2 says more than text 1."],
  no_entailment: ["They differ", "Each text says something that the other does not."],
};
const HINT = "Marked words are in one text only. Point at a word, or Tab to a text and use the arrow keys, to see its counterpart.";

// Quoted words may run from right to left, and must not take the line with them.
function withQuotes(node, line) {
  node.replaceChildren(...line.split(/(?<=^|\s)(["“].*?["”])(?=\s|$)/).map((part, at) => at % 2 ? element("bdi", part) : part));
  return node;
}

function describe(word) {
  const match = word.counterpart ? `matches “${word.counterpart}” (${word.kind})` : "has no counterpart";
  return `“${word.text}” ${match}. Weight ${word.weight.toFixed(2)}.`;
}

function light(node, word, other) {
  document.querySelectorAll(".lit").forEach((lit) => lit.classList.remove("lit"));
  const [start, end] = word.counterpart_span ?? [0, 0];
  const partners = [...other.querySelectorAll(".word")].filter((one) => one.start >= start && one.start < end);
  [node, ...partners].forEach((one) => one.classList.add("lit"));
  withQuotes($("detail"), describe(word));
}

// Offsets count code points, as Python does, and not UTF-16 units.
function showText(box, other, text, words, spans) {
  const characters = Array.from(text);
  function* pieces(start, end) {
    for (const word of words.filter((one) => one.start >= start && one.end <= end)) {
      const node = element("span", word.text, { className: "word", tabIndex: -1, start: word.start });
      node.onmouseenter = node.onfocus = () => light(node, word, other);
      yield* [characters.slice(start, word.start).join(""), node];
      start = word.end;
    }
    yield characters.slice(start, end).join("");
  }
  box.replaceChildren();
  let done = 0;
  for (const span of spans) {
    const mark = element("mark");
    mark.append(...pieces(Math.max(done, span.start), span.end));
    box.append(...pieces(done, span.start), mark);
    done = span.end;
  }
  box.append(...pieces(done, characters.length));
  const nodes = [...box.querySelectorAll(".word")];
  if (nodes.length) nodes[0].tabIndex = 0;
  box.onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key] * (box.matches(":dir(rtl)") ? -1 : 1);
    if (step) nodes[nodes.indexOf(event.target) + step]?.focus();
  };
}

function showFindings(findings) {
  $("findings").replaceChildren(...[...new Set(findings.map((one) => one.kind))].flatMap((kind) => [
    element("dt", kind.replace("_", " ")),
    ...findings.filter((one) => one.kind === kind).map((one) => withQuotes(element("dd"), one.message)),
  ]));
}

export function showVerdict(verdict, texts, languages) {
  const meaning = verdict.contradiction > 0.5 ? "The texts contradict each other." : LABELS[verdict.label][1];
  $("verdict").textContent = verdict.untranslated ? "One text is an untranslated copy of the other." : meaning;
  showFindings(verdict.findings);
  $("probabilities").replaceChildren(...Object.entries(verdict.untranslated ? {} : verdict.probabilities).map(([label, value]) => {
    const bar = element("label", `${LABELS[label][0]}: ${Math.round(value * 100)}%`);
    bar.append(element("progress", "", { value }));
    return bar;
  }));
  const boxes = [$("shown1"), $("shown2")], langs = verdict.langs.split("-");
  ["t1", "t2"].forEach((side, at) => {
    boxes[at].lang = langs[at];
    showText(boxes[at], boxes[1 - at], texts[at], verdict.words[side], verdict[`only_in_${side}`]);
  });
  $("detail").textContent = HINT;
  $("result").hidden = false;
  const outcome = verdict.untranslated ? "not translated" : LABELS[verdict.label][0].toLowerCase();
  say(`${languages[langs[0]]} and ${languages[langs[1]]}, judged by ${verdict.system}: ${outcome}.`);
}
