"use strict";

const LANGUAGES = {};
const LABELS = {
  bidirectional: ["The same", "The two texts say the same."],
  forward: ["Text 1 says more", "Text 1 says more than text 2."],
  backward: ["Text 2 says more", "Text 2 says more than text 1."],
  no_entailment: ["They differ", "Each text says something that the other does not."],
};
const EXAMPLES = {
  "An added date": ["es", "Mozart nació en Salzburgo el 27 de enero de 1756.", "en", "Mozart was born in Salzburg."],
  "A dropped “not”": ["en", "Do not switch off the pump.", "it", "Spegnere la pompa."],
  "A translation": ["de", "Das Museum ist am Montag geschlossen.", "en", "The museum is closed on Monday."],
  "A changed number": ["fr", "Le pont mesure 2 500 mètres de long.", "en", "The bridge is 2,800 metres long."],
  "An omission": ["it", "Il treno parte da Roma.", "fr", "Le train part de Rome tous les matins à huit heures."],
};
const HINT = "Marked words are in one text only. Point at a word, or Tab to a text and use the arrow keys, to see its counterpart.";
const $ = (id) => document.getElementById(id);
let latest = 0;

function element(tag, text = "", properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

function say(message, isError = false) {
  Object.assign($("status"), { textContent: message, className: isError ? "error" : "" });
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
  $("detail").textContent = describe(word);
}

// Offsets count code points, as Python does, and not UTF-16 units.
function showText(box, other, text, words, spans) {
  const characters = Array.from(text);
  function* pieces(start, end) {
    for (const word of words.filter((one) => one.start >= start && one.end <= end)) {
      const node = element("span", word.text, { className: "word", tabIndex: -1, start: word.start, title: describe(word) });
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
  nodes[0].tabIndex = 0;
  box.onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step) nodes[nodes.indexOf(event.target) + step]?.focus();
  };
}

function showVerdict(verdict, texts) {
  const meaning = verdict.contradiction > 0.5 ? "The texts contradict each other." : LABELS[verdict.label][1];
  $("verdict").textContent = verdict.untranslated ? "One text is an untranslated copy of the other." : meaning;
  $("findings").replaceChildren(...verdict.findings.map((finding) => {
    const line = element("li");
    line.append(element("b", `${finding.kind}: `), finding.message);
    return line;
  }));
  $("probabilities").replaceChildren(...Object.entries(verdict.probabilities).map(([label, value]) => {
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
  say(`${LANGUAGES[langs[0]]} and ${LANGUAGES[langs[1]]}, judged by ${verdict.system}: ${LABELS[verdict.label][0].toLowerCase()}.`);
  if (verdict.warnings) say(verdict.warnings.join(" ").replace(/\bT([12])\b/g, "Text $1"), true);
}

async function compare() {
  const request = ++latest, texts = [$("t1").value, $("t2").value], langs = [$("lang1").value, $("lang2").value];
  $("result").hidden = true;
  if (!langs[0] !== !langs[1]) return say("Choose both languages, or let both be detected.", true);
  const body = { t1: texts[0], t2: texts[1], system: $("system").value || null, langs: langs[0] ? langs.join("-") : null };
  say("Comparing…");
  try {
    const headers = { "Content-Type": "application/json", Authorization: `Bearer ${$("token").value}` };
    const response = await fetch("compare", { method: "POST", headers, body: JSON.stringify(body) });
    const answer = await response.json();
    if (request !== latest) return;
    if (response.ok) return showVerdict(answer, texts);
    if (response.status === 401) {
      $("token-field").hidden = false;
      $("token").focus();
      return say("This service needs its token.", true);
    }
    say(answer.detail.replace(/^langs: |(,| as in).*`langs`.*(?=\.)/g, ""), true);
  } catch {
    if (request === latest) say("The service did not answer. Is it still running?", true);
  }
}

for (const [name, values] of Object.entries(EXAMPLES)) {
  const onclick = () => {
    ["lang1", "t1", "lang2", "t2"].forEach((id, at) => { $(id).value = values[at]; });
    compare();
  };
  $("examples").append(element("button", name, { type: "button", onclick }));
}
$("form").onsubmit = (event) => { event.preventDefault(); compare(); };
$("form").onkeydown = (event) => { if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("form").requestSubmit(); };
fetch("health").then((response) => response.json()).then((health) => {
  const options = Object.entries(health.systems).map(([value, summary]) => element("option", `${value}: ${summary}`, { value }));
  $("system").append(...options.slice(-2).reverse(), ...options.slice(0, -2));
  $("system").value = health.default_system;
  const named = Object.entries(Object.assign(LANGUAGES, health.languages)).sort(([, a], [, b]) => a.localeCompare(b));
  for (const select of [$("lang1"), $("lang2")]) {
    select.append(...[["", "Detect"], ...named].map(([value, name]) => element("option", name, { value })));
  }
});
