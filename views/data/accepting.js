// The report's script: accept findings, and save them with those of the run's baseline.

const save = document.getElementById("save");
const idOf = (line) => JSON.parse(line).id;
const boxes = [...document.querySelectorAll("[type=checkbox]")].map((box) => ({ box, id: idOf(box.value) }));
const [manifest, ...stored] = JSON.parse(save.dataset.lines);
const ofRun = new Map(stored.map((line) => [line, idOf(line)]));
let accepted = new Map(ofRun);  // the id of each line
let saved = stored.toSorted().join();
let page = null;  // a port to the page that embeds the report, and remembers what is accepted from one to the next

const lines = () => [...accepted.keys()].sort();
const isUnsaved = () => lines().join() !== saved;

function show() {
  const ids = new Set(accepted.values());
  for (const { box, id } of boxes) box.checked = ids.has(id);
  const state = isUnsaved() ? ", not saved yet" : "", isUsed = ids.size || isUnsaved();
  document.getElementById("count").textContent = isUsed ? `${ids.size} accepted${state}.` : "Accept what is no fault.";
  document.getElementById("usage").hidden = true;
  save.disabled = !isUsed;
  save.parentElement.hidden = !boxes.length && !isUnsaved();
  page?.postMessage({ lines: lines(), saved, isUnsaved: isUnsaved() });
}

// An id holds wherever the same texts stand. A line that the baseline had comes back as it was.
function choose(id, isAccepted) {
  const had = [...ofRun].filter(([, own]) => own === id), offered = boxes.filter((one) => one.id === id);
  accepted = new Map([...accepted].filter(([, own]) => own !== id));
  if (isAccepted) for (const [line] of had.length ? had : offered.map(({ box }) => [box.value])) accepted.set(line, id);
  show();
}

function download() {
  const file = new Blob([manifest, ...lines()].map((line) => `${line}\n`), { type: "application/jsonl" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: save.dataset.name }).click();
  saved = lines().join();
  show();
  document.getElementById("usage").hidden = false;
}

// A sandboxed frame may not go to its own address, even for a fragment.
for (const link of document.querySelectorAll("nav a")) {
  link.onclick = (event) => {
    const section = document.querySelector(link.getAttribute("href"));
    if (!section.offsetParent) document.getElementById("all").checked = true;
    if (location.protocol !== "blob:") return;
    event.preventDefault();
    section.focus({ preventScroll: true });
    scrollTo(0, section.offsetTop);
  };
}

document.body.classList.add("live");
for (const { box, id } of boxes) box.onchange = () => choose(id, box.checked);
save.onclick = download;
onbeforeunload = (event) => { if (!page && isUnsaved()) event.preventDefault(); };
onmessage = ({ source, data, ports }) => {
  if (location.protocol !== "blob:" || source !== parent) return;
  [page, saved, accepted] = [ports[0], data.saved, new Map(data.lines.map((line) => [line, idOf(line)]))];
  show();
};
show();
