// The form: its fields, examples and buttons.

import { $, ask, element, forget } from "./answers.js";
import { names, rightToLeft } from "./languages.js";
import { add, check, swapFiles } from "./report.js";
import { goBack, noteDetected, releaseLanguages, showExample, swap, texts, turn } from "./texts.js";
import { showVerdict } from "./verdict.js";

const EXAMPLES = {
  "A dropped “not”": ["en", "Do not open the valve.", "it", "Aprire la valvola."],
  "A changed number": ["fr", "Le pont mesure 2 500 mètres de long.", "en", "The bridge is 2,800 metres long."],
  "An omission": ["en", "The train leaves Cairo every morning.", "ar", "يغادر القطار القاهرة."],
  "A translation": ["ja", "博物館は月曜日に閉まっています。", "en", "The museum is closed on Monday."],
};

function compare() {
  const [t1, t2] = texts();
  ask("compare", () => ({ t1, t2 }), "Comparing…", async (response) => {
    const verdict = await response.json();
    noteDetected(verdict.langs.split("-"));
    showVerdict(verdict, [t1, t2]);
  });
}

// An example's languages are not those of the files.
function checking(start) {
  releaseLanguages();
  forget();
  start();
}

for (const [name, example] of Object.entries(EXAMPLES)) {
  $("back").before(element("button", name, { type: "button", onclick: () => { showExample(example); compare(); } }));
}
$("back").onclick = () => goBack(0);
$("swap").onclick = () => {
  const wasShown = !$("result").hidden;
  swap();
  forget();
  if (wasShown) compare();
};
$("form").oninput = ({ target }) => { if (target.matches("select, textarea")) forget(); };
$("form").onsubmit = (event) => { event.preventDefault(); compare(); };
$("form").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("form").requestSubmit();
};
$("files").onchange = () => checking(() => { add([...$("files").files]); $("files").value = ""; });
$("again").onclick = () => checking(check);
$("swap-files").onclick = () => checking(swapFiles);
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
health.right_to_left.forEach((code) => rightToLeft.add(code));
const named = Object.entries(Object.assign(names, health.languages)).sort(([, a], [, b]) => a.localeCompare(b));
for (const select of [$("lang1"), $("lang2")]) {
  select.append(...[["", "Detect"], ...named].map(([value, name]) => element("option", name, { value })));
}
turn();
