// Show the verdict on one pair.

import { $, element, say } from "./answers.js";
import { inLanguage, messageParts, names, quotation } from "./languages.js";

const LABELS = {
  bidirectional: ["The same", "The two texts say the same."],
  forward: ["Text 1 says more", "Text 1 says more than text 2."],
  backward: ["Text 2 says more", "Text 2 says more than text 1."],
  no_entailment: ["They differ", "Each text says something that the other does not."],
};
const HINT = "Marked words are in one text only. Point at a word, or Tab to a text and use the arrow keys, to see its counterpart.";

function describe(word, lang, otherLang) {
  const match = word.counterpart ? ["matches “", quotation(word.counterpart, otherLang), `” (${word.kind})`] : ["has no counterpart"];
  return ["“", quotation(word.text, lang), "” ", ...match, `. Weight ${word.weight.toFixed(2)}.`];
}

function light(node, word, box, other) {
  document.querySelectorAll(".lit").forEach((lit) => lit.classList.remove("lit"));
  const [start, end] = word.counterpart_span ?? [0, 0];
  const partners = [...other.querySelectorAll(".word")].filter((one) => one.start >= start && one.start < end);
  [node, ...partners].forEach((one) => one.classList.add("lit"));
  $("detail").replaceChildren(...describe(word, box.lang, other.lang));
}

// Offsets count code points, as Python does, and not UTF-16 units.
function showText(box, other, text, words, spans) {
  const characters = Array.from(text);
  function* pieces(start, end) {
    for (const word of words.filter((one) => one.start >= start && one.end <= end)) {
      const node = element("span", word.text, { className: "word", tabIndex: -1, start: word.start });
      node.onmouseenter = node.onfocus = () => light(node, word, box, other);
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
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key] * (box.dir === "rtl" ? -1 : 1);
    if (step) nodes[nodes.indexOf(event.target) + step]?.focus();
  };
}

function showFindings(findings, langs) {
  function line(finding) {
    const node = element("dd"), badge = element("span", finding.severity);
    badge.dataset.severity = finding.severity;
    node.append(badge, " ", ...messageParts(finding, langs));
    return node;
  }
  $("findings").replaceChildren(...[...new Set(findings.map((one) => one.kind))].flatMap((kind) => [
    element("dt", kind.replace("_", " ")),
    ...findings.filter((one) => one.kind === kind).map(line),
  ]));
}

export function showVerdict(verdict, texts) {
  const boxes = [$("shown1"), $("shown2")], langs = verdict.langs.split("-");
  const meaning = verdict.contradiction > 0.5 ? "The texts contradict each other." : LABELS[verdict.label][1];
  $("verdict").textContent = verdict.untranslated ? "One text is an untranslated copy of the other." : meaning;
  showFindings(verdict.findings, langs);
  $("probabilities").replaceChildren(...Object.entries(verdict.untranslated ? {} : verdict.probabilities).map(([label, value]) => {
    const bar = element("label", `${LABELS[label][0]}: ${Math.round(value * 100)}%`);
    bar.append(element("progress", "", { value }));
    return bar;
  }));
  ["t1", "t2"].forEach((side, at) => {
    Object.assign(boxes[at], inLanguage(texts[at], langs[at]));
    showText(boxes[at], boxes[1 - at], texts[at], verdict.words[side], verdict[`only_in_${side}`]);
  });
  $("detail").textContent = HINT;
  $("result").hidden = false;
  const outcome = verdict.untranslated ? "not translated" : LABELS[verdict.label][0].toLowerCase();
  say(`${names[langs[0]]} and ${names[langs[1]]}, judged by ${verdict.system}: ${outcome}.`);
}
