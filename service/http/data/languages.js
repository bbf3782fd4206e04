// The languages' names, and which way a text runs. Its first letter does not say: that may be a name's, or the s of %s.

import { element } from "./answers.js";

export const names = {};
export const rightToLeft = new Set();
const LETTER = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const START = 20;  // characters by which a long quotation is known, whose middle a message leaves out

// What has no letter of such a script, as a command or an untranslated copy, is not turned round.
export function inLanguage(text, lang) {
  return { lang, dir: rightToLeft.has(lang) && (!text || LETTER.test(text)) ? "rtl" : "ltr" };
}

// Until the language is known. Such a text often has Latin words in it, and a Latin one seldom has the others.
export function guessedDirection(text) {
  const words = text.match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
  return 3 * words.filter((word) => LETTER.test(word)).length >= Math.max(1, words.length) ? "rtl" : "ltr";
}

export const quotation = (text, lang) => element("span", text, inLanguage(text, lang));

function place(words, message, after) {
  if (message.includes(words, after)) return [message.indexOf(words, after), message.indexOf(words, after) + words.length];
  const start = message.indexOf(words.slice(0, START), after), rest = message.indexOf("…", start) + 1;
  let end = message.length;
  while (end > rest && !words.endsWith(message.slice(rest, end))) end--;
  return start >= 0 && rest ? [start, end] : null;
}

// A finding's message is English, and the words that it quotes do not take the line with them.
export function* messageParts({ message, t1, t2 }, langs) {
  let done = 0;
  for (const [at, words] of [t1, t2].entries()) {
    const found = words && place(words.text.trim().replace(/\s+/g, " "), message, done);
    if (!found) continue;
    yield* [message.slice(done, found[0]), quotation(message.slice(...found), langs[at])];
    done = found[1];
  }
  yield message.slice(done);
}
