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
  $("result").hidden = $("report").hidden = $("progress").hidden = true;
  say("");
}

function askForToken(given) {
  const cause = /[^ -~]/.test(given) ? " It has a character that is not ASCII: was it pasted with something else?" : "";
  say(given ? `That token is wrong.${cause}` : "This service needs its token.", true);
  $("token-field").hidden = false;
  $("token").select();
}

// `show` gets a response of status 200.
export async function ask(route, makeBody, waiting, show) {
  forget();
  const { signal } = request, token = $("token").value.trim(), langs = [$("lang1").value, $("lang2").value];
  const bytes = String.fromCharCode(...new TextEncoder().encode(token));  // a header holds bytes
  try {
    if (!langs[0] !== !langs[1]) {
      say("Choose both languages, or let both be detected.", true);
    } else {
      say(waiting);
      const choices = { system: $("system").value || null, langs: langs[0] ? langs.join("-") : null };
      const headers = { "Content-Type": "application/json", Authorization: `Bearer ${bytes}` };
      const body = JSON.stringify({ ...await makeBody(), ...choices });
      const response = await fetch(route, { method: "POST", headers, body, signal });
      if (response.status === 401) return askForToken(token);
      if (response.ok) await show(response);
      else say((await response.json()).message, true);
    }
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
  if (bottom > innerHeight && (top > innerHeight / 2)) $("answer").scrollIntoView();
}
