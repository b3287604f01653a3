import { element, table } from "./dom.js";

const spec = await (await fetch("openapi.json")).json();
const api = document.getElementById("api");

function typeOf(schema) {
  if (schema.$ref) return schema.$ref.split("/").pop();
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ");
  return schema.items ? `list of ${typeOf(schema.items)}` : (schema.type ?? "JSON");
}

const bodyOf = (part) => (part ? typeOf(part.content["application/json"].schema) : "nothing");

for (const [path, operations] of Object.entries(spec.paths)) {
  for (const [verb, operation] of Object.entries(operations)) {
    const shapes = `Takes ${bodyOf(operation.requestBody)}. Returns ${bodyOf(operation.responses[200])}.`;
    const title = element("h2", {}, `${verb.toUpperCase()} ${path}`);
    api.append(element("section", {}, title, element("p", {}, `${operation.description} ${shapes}`)));
  }
}
for (const [name, schema] of Object.entries(spec.components.schemas)) {
  if (name.includes("Validation")) continue;
  const fields = Object.entries(schema.properties);
  const rows = fields.map(([field, about]) => [field, typeOf(about), about.description ?? ""]);
  api.append(element("section", {}, element("h2", {}, name), table(["Field", "Type", ""], rows)));
}
