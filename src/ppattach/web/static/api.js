// Calls to the server. A failure is an Error whose message is fit to show.
import { asSentence } from "./wording.js";

export async function call(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const options = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
  const response = await fetch(`api/${path}`, { ...options, signal }).catch(() => {
    throw new Error("The server did not answer. Check that ppattach serve is still running.");
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  throw new Error(asSentence(detail ?? `the server failed with status ${response.status}`), { cause: response.status });
}

// Whether the same request might succeed later.
export const mayPass = (error) => !(error.cause < 500);

// One kind of question, of which only the latest is answered. Kinds do not disturb each other.
export class Latest {
  #controller = null;

  constructor(path) {
    this.path = path;
  }

  cancel() {
    this.#controller?.abort();
  }

  // Gives null if it is cancelled, or overtaken by a later question.
  async ask(body, delay = 0) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    try {
      if (delay) await new Promise((resume) => setTimeout(resume, delay));
      const answer = await (await call(this.path, body, signal)).json();
      return signal.aborted ? null : answer;
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    }
  }
}
