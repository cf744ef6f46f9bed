// The token stays in the link's fragment, which a browser sends to no server and no other site.
export const token = /^#(\w*)/.exec(location.hash)?.[1] ?? "";
addEventListener("hashchange", () => location.reload());

/** This tab's name, by which the server tells its saves from those of the same person in another. */
export const tab = crypto.getRandomValues(new Uint32Array(2)).join("_");

let lastExchange = Promise.resolve();

/** Runs exchanges one after another, so that nothing that the page draws is older than its last save. */
export function inTurn(exchange) {
  return (lastExchange = lastExchange.then(exchange, exchange));
}

export class Refusal extends Error {
  /** The status is 0 where no answer came. */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Returns the body as JSON or as a Blob, or throws a Refusal whose message is for people. */
export async function request(method, path, body, { timeout } = {}) {
  let response;
  try {
    response = await fetch(`api/${path}`, {
      method,
      headers: { Authorization: `Bearer ${token}` },
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: timeout && AbortSignal.timeout(timeout),
    });
    if (response.ok) {
      return await (response.headers.get("Content-Type")?.includes("json") ? response.json() : response.blob());
    }
  } catch {
    throw new Refusal(0, "The server does not answer.");
  }
  throw new Refusal(response.status, await response.text());
}
