// Have files checked, with progress, and show the report.

import { $, ask, element, forget, reveal, say } from "./answers.js";
import { names } from "./languages.js";

const LARGEST = 7_000_000;  // in base64 this fills a request
let files = [];
let lacksSource = false;  // whether the one file is a translation whose source was removed
let accepted = { lines: [], saved: "", isUnsaved: false };

const isAlone = (file) => /\.(pot?|xlf|xliff|tmx|ts|xcstrings)$/i.test(file.name);
const isWaiting = () => files.length === 1 && !isAlone(files[0]);

function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split("base64,")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", piece; !(piece = await reader.read()).done;) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

async function follow(response) {
  $("progress").removeAttribute("value");
  $("progress").hidden = false;
  reveal();
  for await (const event of events(response)) {
    if (event.total) {
      Object.assign($("progress"), { max: event.total, value: event.done });
      say(`Judged ${event.done} of ${event.total} segments…`);
    } else if (event.html) {
      URL.revokeObjectURL($("save").href);
      $("save").href = URL.createObjectURL(new Blob([event.html], { type: "text/html" }));
      $("frame").contentWindow.location.replace($("save").href);  // the browser's Back must not lead to a revoked one
      $("report").hidden = false;
      const judged = event.reports.filter((one) => one.segments.length);
      const pairs = new Set(judged.map(({ langs }) => `${langs.split("-").map((code) => names[code]).join(" to ")}.`));
      say([...pairs, event.summary, ...event.warnings].join(" "));
    } else {
      say(event.message, true);
    }
  }
  $("progress").hidden = true;
}

function listFiles() {
  const roles = files.length === 2 ? ["Source: ", "Translation: "] : [];
  $("chosen").hidden = !files.length;
  $("swap-files").hidden = $("earlier").hidden = files.length !== 2;
  if (files.length !== 2) $("was").value = "";
  $("names").replaceChildren(...files.map((file, at) => {
    const item = element("li", roles[at]), ariaLabel = `Remove ${file.name}`;
    item.append(element("bdi", file.name), " ", element("button", "Remove", { type: "button", ariaLabel, onclick: () => remove(at) }));
    return item;
  }));
}

function remove(at) {
  lacksSource = files.length === 2 && at === 0;
  files = files.toSpliced(at, 1);
  forget();
  check();
  $("files").focus();
}

export function check() {
  listFiles();
  const chosen = files, [was] = $("was").files;
  const body = async () => ({ files: await Promise.all(chosen.map(encoded)), was: was && await encoded(was) });
  if (files.length > 2) say("Give two documents, or one translation file. Remove the others, or run “clte diff” on their folders.", true);
  else if (files.reduce((sum, one) => sum + one.size, was?.size ?? 0) > LARGEST) say("The files have over 7 MB. Run “clte diff” on them.", true);
  else if (isWaiting()) say(`Add its ${lacksSource ? "source" : "translation"}, to compare the two.`);
  else if (files.length) ask("report", body, "Reading the files…", follow);
  reveal();
}

export function swapFiles() {
  files = files.toReversed();
  check();
}

// Two files may come one after the other, as they must when they have one name in two folders.
export function add(more) {
  if (!more.length) return;
  if (!isWaiting() || more.length > 1 || isAlone(more[0])) files = more;
  else files = lacksSource ? [...more, ...files] : [...files, ...more];
  $("was").value = "";
  lacksSource = false;
  check();
}

$("was").onchange = check;

// What a reader has accepted outlives the report: it is there again after another check, and is saved with the next.
$("frame").onload = () => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => { accepted = data; };
  $("frame").contentWindow.postMessage(accepted, "*", [port2]);
};
onbeforeunload = (event) => { if (accepted.isUnsaved) event.preventDefault(); };
