// The form: its fields, examples and buttons.

import { $, ask, element, forget } from "./answers.js";
import { add, check, files } from "./report.js";
import { showVerdict } from "./verdict.js";

const FIELDS = ["lang1", "t1", "lang2", "t2"];
const EXAMPLES = {
  "A dropped “not”": ["en", "Do not open the valve.", "it", "Aprire la valvola."],
  "A changed number": ["fr", "Le pont mesure 2 500 mètres de long.", "en", "The bridge is 2,800 metres long."],
  "An omission": ["en", "The train leaves Cairo every morning.", "ar", "يغادر القطار القاهرة."],
  "A translation": ["ja", "博物館は月曜日に閉まっています。", "en", "The museum is closed on Monday."],
};
const languages = {};
let draft = null;  // what was typed before an example
let borrowed = false;  // whether the languages are an example's
let last = compare;

const values = () => FIELDS.map((id) => $(id).value);
const fill = (given) => FIELDS.forEach((id, at) => { $(id).value = given[at]; });

function compare() {
  const texts = [$("t1").value, $("t2").value];
  last = compare;
  ask("compare", () => ({ t1: texts[0], t2: texts[1] }), "Comparing…", async (response) => {
    showVerdict(await response.json(), texts, languages);
  });
}

function showExample(example) {
  const typed = values();
  if (!borrowed && (typed[1] || typed[3] || !draft)) draft = typed;
  $("back").hidden = !(draft[1] || draft[3]);
  borrowed = true;
  fill(example);
  compare();
}

function returnLanguages() {
  if (borrowed) [$("lang1").value, $("lang2").value] = [draft[0], draft[2]];
  borrowed = false;
}

function checking(start) {
  returnLanguages();
  forget();
  last = check;
  start();
}

for (const [name, example] of Object.entries(EXAMPLES)) {
  $("back").before(element("button", name, { type: "button", onclick: () => showExample(example) }));
}
$("back").onclick = () => {
  fill(draft);
  forget();
  borrowed = false;
  $("back").hidden = true;
};
$("swap").onclick = () => {
  const [lang1, t1, lang2, t2] = values(), wasShown = !$("result").hidden;
  fill([lang2, t2, lang1, t1]);
  forget();
  if (wasShown) compare();
};
$("form").oninput = ({ target }) => {
  if (target.matches("textarea")) returnLanguages();
  if (target.matches("#lang1, #lang2")) borrowed = false;
  if (target.matches("select, textarea")) forget();
};
$("form").onsubmit = (event) => { event.preventDefault(); compare(); };
$("form").onkeydown = (event) => {
  if (event.key !== "Enter") return;
  if (event.target === $("token")) { event.preventDefault(); last(); }
  else if (event.ctrlKey || event.metaKey) $("form").requestSubmit();
};
$("files").onchange = () => checking(() => { add([...$("files").files]); $("files").value = ""; });
$("again").onclick = () => checking(check);
$("swap-files").onclick = () => checking(() => check([...files].reverse()));
document.ondragover = (event) => { if (event.dataTransfer.types.includes("Files")) event.preventDefault(); };
document.ondrop = (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  checking(() => add([...event.dataTransfer.files]));
};

const health = await (await fetch("health")).json();
const systems = Object.entries(health.systems).map(([value, summary]) => element("option", `${value}: ${summary}`, { value }));
$("system").append(...systems.slice(-2).reverse(), ...systems.slice(0, -2));
$("system").value = health.default_system;
const named = Object.entries(Object.assign(languages, health.languages)).sort(([, a], [, b]) => a.localeCompare(b));
for (const select of [$("lang1"), $("lang2")]) {
  select.append(...[["", "Detect"], ...named].map(([value, name]) => element("option", name, { value })));
}
