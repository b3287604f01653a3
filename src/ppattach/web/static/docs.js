// Fills in the parts of the API's page that depend on this server.
import { call } from "./api.js";
import { byId, table } from "./dom.js";

const URL_OF_ATTACH = new URL("api/attach", location.href).href;

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

function showRequests({ code, examples }) {
  const body = JSON.stringify({ text: examples[0] ?? "Your text.", lang: code });
  byId("curl").textContent = `curl ${quoted(URL_OF_ATTACH)} -H 'Content-Type: application/json' -d ${quoted(body)}`;
  byId("python").textContent = [
    "import httpx",
    `body = ${body}`,
    `records = httpx.post("${URL_OF_ATTACH}", json=body, timeout=60).raise_for_status().json()`,
    'print([(r["phrase"]["text"], r["head"] and r["head"]["text"]) for r in records])',
  ].join("\n");
}

function showFields({ properties, required }) {
  const rows = Object.entries(properties).map(([name, field]) => {
    const usual = field.default ? ` The default is ${field.default}.` : "";
    return [name, `${required.includes(name) ? "Required." : "Optional."} ${field.description}${usual}`];
  });
  byId("request").append(table(["Field", "Content"], rows));
}

function showErrors(responses) {
  const errors = Object.entries(responses).filter(([status]) => status >= 400);
  byId("errors").append(table(["Status", "Cause"], errors.map(([status, { description }]) => [status, description])));
}

try {
  const languages = await (await call("languages")).json();
  const { components, paths } = await (await fetch("openapi.json")).json();
  showRequests(languages[0]);
  showFields(components.schemas.Job);
  showErrors(paths["/api/attach"].post.responses);
  const rows = languages.map(({ code, name, models, methods }) => [code, name, models.join(", "), methods.join(", ")]);
  byId("languages").append(table(["Code", "Name", "Models", "Methods"], rows));
} catch (error) {
  byId("error").textContent = error.message;
}
