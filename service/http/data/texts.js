// The two texts and their languages. An example puts aside what was typed, and never takes its place.

import { $, element, forget } from "./answers.js";
import { guessedDirection, inLanguage, rightToLeft } from "./languages.js";

const SIDES = [1, 2].map((number) => ({ text: $(`t${number}`), lang: $(`lang${number}`) }));
const LEAST_KEPT = 0.5;  // of an example's text, for its language to hold
const drafts = [[]];  // the user's own texts, and then each example that was edited
let current = 0;  // the draft in the form; null for an example as it came

// A side's `example` is the text that its language came with, and `detected` what the last verdict took it for.
const read = () => SIDES.map(({ text, lang, example }) => ({ text: text.value, lang: lang.value, example }));
const isBlank = (draft) => !draft.some(({ text }) => text.trim());
export const texts = () => SIDES.map(({ text }) => text.value);

export function turn() {
  for (const { text, lang, detected } of SIDES) {
    const known = lang.value || (rightToLeft.has(detected) ? detected : "");
    Object.assign(text, known ? inLanguage(text.value, known) : { lang: "", dir: guessedDirection(text.value) });
  }
}

export function noteDetected(langs) {
  SIDES.forEach((side, at) => { side.detected = langs[at]; });
  turn();
}

function fill(sides) {
  SIDES.forEach((side, at) => {
    [side.text.value, side.lang.value, side.example] = [sides[at].text, sides[at].lang, sides[at].example];
  });
  noteDetected([]);
}

function offerDrafts() {
  $("back").hidden = current === 0 || isBlank(drafts[0]);
  $("edits").replaceChildren(...drafts.flatMap((draft, at) => {
    if (at === 0 || at === current || isBlank(draft)) return [];
    const button = element("button", "Back to ", { type: "button", onclick: () => goBack(at) });
    const start = [...draft.map(({ text }) => text.trim()).find(Boolean)];
    button.append("“", element("bdi", start.length > 24 ? `${start.slice(0, 24).join("")}…` : start.join("")), "”");
    return [button];
  }));
}

function change(sides, draft) {
  if (current !== null) drafts[current] = read();
  current = draft;
  fill(sides);
  offerDrafts();
}

export function goBack(draft) {
  change(drafts[draft], draft);
  forget();
  SIDES[0].text.focus();
}

export function showExample([lang1, t1, lang2, t2]) {
  change([{ text: t1, lang: lang1, example: t1 }, { text: t2, lang: lang2, example: t2 }], null);
}

export const swap = () => fill(read().reverse());

function release(side) {
  if (side.example) [side.lang.value, side.example] = ["", null];
}

export function releaseLanguages() {
  SIDES.forEach(release);
  turn();
}

function keptShare(example, text) {
  const triples = Array.from(example.slice(2), (_, at) => example.slice(at, at + 3));
  return triples.filter((triple) => text.includes(triple)).length / triples.length;
}

for (const side of SIDES) {
  side.lang.oninput = () => { side.example = null; turn(); };
  side.text.oninput = () => {
    current ??= isBlank(drafts[0]) ? 0 : drafts.push([]) - 1;
    if (side.example && keptShare(side.example, side.text.value) < LEAST_KEPT) release(side);
    turn();
  };
}
