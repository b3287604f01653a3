// Keeps the controls, the results and the address in step: results are shown only for what the controls say.
import * as address from "./address.js";
import { Latest, call, mayPass } from "./api.js";
import { Article } from "./article.js";
import * as controls from "./controls.js";
import { button, byId, element } from "./dom.js";
import { METHODS } from "./methods.js";
import * as reading from "./reading.js";
import { copy, download } from "./saving.js";

const [status, error, hint] = ["status", "error", "hint"].map(byId);
const analysing = new Latest("view");
const CHOICES = { lang: "language", model: "model", method: "method" };

const currentView = () => ({ ...controls.request(), ...reading.state() });

function reset(message) {
  analysing.cancel();
  reading.clear();
  for (const node of [error, hint, byId("shared"), byId("download-error")]) node.replaceChildren();
  status.textContent = message;
  status.classList.remove("unseen");
}

function fail(message, retry) {
  reset("");
  error.append(message, " ", retry ? button("Try again", retry) : "");
  error.scrollIntoView({ block: "nearest" });
}

function edit() {
  reset("Press Analyse, or Ctrl+Enter, when the text is ready.");
  address.record({ ...controls.request(), text: "" });
}

function change() {
  const request = controls.request();
  // Every method decides the same phrases, so the selection can stay.
  const isSame = ["text", "lang", "model"].every((name) => reading.article?.request[name] === request[name]);
  const kept = isSame ? reading.state() : {};
  address.record({ ...request, ...kept });
  analyse(kept, () => status.scrollIntoView({ block: "nearest" }));
}

async function analyse(view, whenShown) {
  const request = controls.request();
  if (!request.text.trim()) return reset("Type or paste some text, or pick an example.");
  reset("Analysing…");
  try {
    const answer = await analysing.ask(request);
    if (!answer) return;
    reading.show(new Article(request, answer), view);
    status.textContent = reading.summary(); // for a screen reader; the toolbar shows it too
    status.classList.add("unseen");
    if (answer.likelier) suggest(answer.likelier);
    whenShown();
  } catch (failure) {
    fail(failure.message, mayPass(failure) && (() => analyse(view, whenShown)));
  }
}

function suggest({ code, name }) {
  const remedy = controls.language(code)
    ? button(`Analyse it as ${name}`, () => controls.change({ lang: code }))
    : `This server does not offer ${name}, so these results mean little.`;
  hint.append(`This looks like ${name}, not ${controls.language().name}. `, remedy);
}

function restore() {
  const view = address.current();
  controls.fill(view);
  const request = controls.request();
  const lacking = Object.keys(CHOICES).find((name) => name in view && view[name] !== request[name]);
  if (lacking) {
    const what = `${CHOICES[lacking]} “${view[lacking]}”`;
    return fail(`This link asks for the ${what}, which this server does not offer. Choose another, and press Analyse.`);
  }
  address.replace({ ...view, ...request });
  analyse(view, reading.reveal);
}

async function start() {
  try {
    controls.start(await (await call("languages")).json(), { edit, change });
  } catch ({ message }) {
    return fail(message, start);
  }
  window.onpopstate = restore;
  restore();
}

history.scrollRestoration = "manual"; // a view is drawn too late for the browser's own
reading.start(() => {
  address.replace(currentView());
  byId("shared").replaceChildren();
});
byId("share").onclick = () => copy(address.link(currentView()));
for (const node of document.querySelectorAll("[data-format]")) {
  node.onclick = () => download(reading.article.request, node.dataset.format);
}
for (const [name, { about }] of Object.entries(METHODS)) {
  byId("methods").append(element("dt", {}, name), element("dd", {}, about));
}
start();
