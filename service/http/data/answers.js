// Ask the service, and show one answer at a time.

export const $ = (id) => document.getElementById(id);
let request = new AbortController();

export function element(tag, text = "", properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

export function say(message, isError = false) {
  Object.assign($("status"), { textContent: message, className: isError ? "error" : "" });
}

export function forget() {
  request.abort();
  request = new AbortController();
  $("result").hidden = $("report").hidden = $("progress").hidden = $("token-form").hidden = true;
  say("");
}

// The field stands under the message, so that both are in sight.
function askForToken(given, again) {
  const cause = /[^ -~]/.test(given) ? " It has a character that is not ASCII: was it pasted with something else?" : "";
  say(given ? `That token is wrong.${cause}` : "This service needs its token.", true);
  $("token-form").onsubmit = (event) => { event.preventDefault(); again(); };
  $("token-form").hidden = false;
  $("token").focus({ preventScroll: true });
  $("token").select();
  $("answer").scrollIntoView({ block: "nearest" });
}

// `show` gets a response of status 200.
export async function ask(route, makeBody, waiting, show) {
  forget();
  const { signal } = request, token = $("token").value.trim();
  const bytes = String.fromCharCode(...new TextEncoder().encode(token));  // a header holds bytes
  const langs = [$("lang1"), $("lang2")].map((select) => select.value || "auto").join("-");
  say(waiting);
  reveal();
  try {
    const headers = { "Content-Type": "application/json", Authorization: `Bearer ${bytes}` };
    const body = JSON.stringify({ ...await makeBody(), system: $("system").value || null, langs });
    const response = await fetch(route, { method: "POST", headers, body, signal });
    if (response.status === 401) return askForToken(token, () => ask(route, makeBody, waiting, show));
    if (response.ok) await show(response);
    else say((await response.json()).message, true);
  } catch (error) {
    if (signal.aborted) return;
    $("progress").hidden = true;
    const isFile = error instanceof DOMException;
    say(isFile ? "A file has changed or is a folder. Choose the files again." : "The service did not answer. Is it still running?", true);
  }
  reveal();
}

export function reveal() {
  const { top, bottom } = $("answer").getBoundingClientRect();
  if (bottom > innerHeight && (top > innerHeight / 2 || !$("report").hidden)) $("answer").scrollIntoView();
}
