// Taking a view away: as a link, or as a file of records.
import { call } from "./api.js";
import { byId, element } from "./dom.js";

export async function copy(link) {
  try {
    await navigator.clipboard.writeText(link);
    byId("shared").textContent = "Link copied.";
  } catch {
    // Browsers lend the clipboard only to pages on this machine or behind HTTPS.
    const field = element("input", { readonly: "", value: link, "aria-label": "Link" });
    byId("shared").replaceChildren("Copy it from here: ", field);
    field.select();
  }
}

export async function download(request, format) {
  byId("download-error").replaceChildren();
  try {
    const href = URL.createObjectURL(await (await call("attach", { ...request, format })).blob());
    element("a", { href, download: `ppattach-${request.lang}.${format}` }).click();
    URL.revokeObjectURL(href);
  } catch (error) {
    byId("download-error").textContent = error.message;
  }
}
