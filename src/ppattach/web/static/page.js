import { details } from "./details.js";
import { element, percent } from "./dom.js";

const [form, text, lang, method, status, results] = ["form", "text", "lang", "method", "status", "results"]
  .map((id) => document.getElementById(id));
const languages = await (await fetch("api/languages")).json();
let shown = null; // the request whose results are on the page
let latest = 0; // a slow answer must not overwrite a newer one

async function ask(path, body) {
  const ticket = ++latest;
  status.textContent = "Working…";
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
    const answer = await response.json();
    if (ticket !== latest) return null;
    status.textContent = response.ok ? "" : answer.detail;
    return response.ok ? answer : null;
  } catch {
    status.textContent = "The server did not answer. Is ppattach serve still running?";
    return null;
  }
}

// The view is kept after the #, which a browser does not send to any server.
const remember = (view) => history.replaceState(null, "", `#${new URLSearchParams(view)}`);

function offerLanguage() {
  const language = languages.find(({ code }) => code === lang.value);
  const before = method.value;
  method.replaceChildren(...language.methods.map((name) => new Option(name)));
  if (language.methods.includes(before)) method.value = before;
  text.lang = language.code;
  document.getElementById("examples").replaceChildren(...language.examples.map(exampleButton));
}

function exampleButton(example) {
  const button = element("button", { type: "button", lang: lang.value }, example);
  button.onclick = () => {
    text.value = example;
    analyse();
  };
  return button;
}

async function analyse() {
  const request = { text: text.value, lang: lang.value, method: method.value };
  const sentences = await ask("api/view", request);
  if (!sentences) return;
  shown = request;
  remember(request);
  let first = 0;
  results.replaceChildren(...sentences.map((s) => card(s, (first += s.attachments.length) - s.attachments.length)));
  if (!sentences.length) status.textContent = "No phrases found.";
}

function card(sentence, first) {
  const drawing = element("div", { class: "scroll drawing", tabindex: 0, role: "group", "aria-label": "Arcs" });
  drawing.innerHTML = sentence.svg; // escaped by the server
  const groups = [...drawing.querySelectorAll("[data-phrase]")];
  const buttons = sentence.attachments.map((attachment, index) => {
    const button = phraseButton(attachment, groups[index].getAttribute("fill"));
    button.onclick = groups[index].onclick = () => select(first + index);
    return button;
  });
  const plain = element("p", { class: "sentence", lang: shown.lang }, sentence.text);
  return element("section", {}, plain, drawing, element("div", { class: "phrases" }, ...buttons));
}

function phraseButton({ phrase, head, confidence }, colour) {
  const outcome = head ? [element("strong", {}, head.text), ` ${percent(confidence)}`] : ["no decision"];
  const attributes = { type: "button", class: "phrase", "aria-pressed": false, style: `border-left-color:${colour}` };
  const words = phrase.text.length > 60 ? `${phrase.text.slice(0, 55)}…` : phrase.text;
  return element("button", attributes, `${words} → `, ...outcome);
}

async function select(phrase) {
  const buttons = [...results.querySelectorAll(".phrase")];
  const answer = buttons[phrase] && (await ask("api/compare", { ...shown, phrase }));
  if (!answer) return;
  remember({ ...shown, phrase });
  const section = buttons[phrase].closest("section");
  const groups = [...results.querySelectorAll("[data-phrase]")];
  buttons.forEach((button, index) => button.setAttribute("aria-pressed", index === phrase));
  groups.forEach((group, index) => group.classList.toggle("dim", index !== phrase && section.contains(group)));
  const drawing = section.querySelector(".drawing");
  // Centre the phrase with its arcs if they fit, and the phrase alone if they do not.
  const whole = groups[phrase].getBBox();
  const { x, width } = whole.width <= drawing.clientWidth ? whole : groups[phrase].firstChild.getBBox();
  drawing.scrollLeft = x + (width - drawing.clientWidth) / 2;
  results.querySelector(".details")?.remove();
  section.append(details(answer));
}

async function restore() {
  const view = new URLSearchParams(location.hash.slice(1));
  if (languages.some(({ code }) => code === view.get("lang"))) lang.value = view.get("lang");
  offerLanguage();
  method.value = view.get("method");
  method.value ||= "combined";
  text.value = view.get("text") ?? document.querySelector("#examples button")?.textContent ?? "";
  await analyse();
  if (view.has("phrase")) await select(Number(view.get("phrase")));
}

lang.append(...languages.map(({ code, name }) => new Option(name, code)));
lang.onchange = offerLanguage;
method.onchange = analyse;
form.onsubmit = (event) => {
  event.preventDefault();
  analyse();
};
text.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
};
document.getElementById("share").onclick = async () => {
  try {
    await navigator.clipboard.writeText(location.href);
    status.textContent = "Link copied.";
  } catch {
    status.textContent = "Copy the link from the address bar.";
  }
};
window.onhashchange = restore;
await restore();
