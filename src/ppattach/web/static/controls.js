// The form: what the server offers, and the request that the controls spell.
import { button, byId } from "./dom.js";
import { METHODS } from "./methods.js";

const [text, lang, model, method] = ["text", "lang", "model", "method"].map(byId);
let languages = [];
let listener = null;

export const request = () => ({ lang: lang.value, model: model.value, method: method.value, text: text.value });

export const language = (code = lang.value) => languages.find((offer) => offer.code === code);

// `on.edit` hears of typing, and `on.change` of anything that calls for an analysis.
export function start(offers, on) {
  languages = offers;
  listener = on;
  lang.replaceChildren(...languages.map(({ code, name }) => new Option(name, code)));
  text.oninput = on.edit;
  text.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) on.change();
  };
  lang.onchange = () => {
    const wasExample = language(text.lang).examples.includes(text.value);
    change({ text: (wasExample && language().examples[0]) || text.value });
  };
  model.onchange = method.onchange = () => change({});
  byId("form").onsubmit = (event) => {
    event.preventDefault();
    on.change();
  };
  byId("controls").disabled = false;
}

export function change(values) {
  fill({ ...request(), ...values });
  listener.change();
}

// What is not on offer gives way to the first choice that is.
export function fill(view) {
  const offer = language(view.lang ?? null) ?? languages[0];
  lang.value = text.lang = offer.code;
  offerChoices(model, offer.models, view.model);
  offerChoices(method, offer.methods, view.method);
  const wanted = view.text ?? offer.examples[0] ?? "";
  if (text.value !== wanted) text.value = wanted;
  byId("about-method").textContent = METHODS[method.value].about;
  if (byId("examples").lang !== offer.code) offerExamples(offer);
}

function offerChoices(select, names, wanted) {
  select.replaceChildren(...names.map((name) => new Option(name)));
  select.value = names.includes(wanted) ? wanted : names[0];
}

function offerExamples({ code, examples }) {
  const buttons = examples.map((example) => button(example, () => change({ text: example }), { title: example }));
  byId("examples").lang = code;
  byId("examples").replaceChildren(...buttons);
}
