// Have files checked, with progress, and show the report.

import { $, ask, reveal, say } from "./answers.js";

const LARGEST = 7_000_000;  // in base64 this fills a request
export let files = [];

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
      $("frame").src = $("save").href = URL.createObjectURL(new Blob([event.html], { type: "text/html" }));
      $("report").hidden = false;
      say([event.summary, ...event.warnings].join(" "));
    } else {
      say(event.message, true);
    }
  }
  $("progress").hidden = true;
}

export function check(chosen = files) {
  files = chosen;
  $("chosen").hidden = !files.length;
  $("swap-files").hidden = files.length !== 2;
  $("names").textContent = files.length === 2 ? `Source: ${files[0].name}. Translation: ${files[1].name}.` : files.map((one) => one.name).join(", ");
  const body = async () => ({ files: await Promise.all(files.map(encoded)) });
  if (files.length > 2) say("Give two documents, or one translation file. For a folder, run “clte diff”.", true);
  else if (files.reduce((sum, one) => sum + one.size, 0) > LARGEST) say("The files have over 7 MB. Run “clte diff” on them.", true);
  else if (files.length) ask("report", body, "Reading the files…", follow);
}

// Two files may come one after the other, as they must when they have one name in two folders.
export function add(more) {
  const isAlone = (file) => /\.(pot?|xlf|xliff|tmx)$/i.test(file.name);
  const waiting = files.length === 1 && more.length === 1 && !isAlone(files[0]) && !isAlone(more[0]);
  check(waiting ? [...files, ...more] : more);
}
