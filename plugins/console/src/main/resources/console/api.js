// The server, through the same endpoints as any client. The token lasts as long as the tab.

const KEY = "signalbox.token";

export const session = {
  token: () => sessionStorage.getItem(KEY),
  open: (token) => sessionStorage.setItem(KEY, token),
  close: () => sessionStorage.removeItem(KEY),
  onRefused: () => {},
};

let lastId = 0;

async function send(path, options = {}) {
  const headers = { Accept: "application/json, text/event-stream", "Content-Type": "application/json" };
  if (session.token()) headers.Authorization = `Bearer ${session.token()}`;
  const response = await fetch(path, { ...options, headers }).catch(() => {
    throw new Error("Signalbox cannot be reached. Check that serve is still running.");
  });
  if (response.status === 401) session.onRefused();
  const body = await response.json().catch(() => null);
  if (!response.ok || !body || body.error) {
    throw new Error(body?.error?.message ?? `The server answered ${response.status}: ${body?.error ?? "not with JSON"}`);
  }
  return body;
}

async function request(method, params, signal) {
  const body = JSON.stringify({ jsonrpc: "2.0", id: ++lastId, method, params });
  return (await send("mcp", { method: "POST", body, signal })).result;
}

export const plugins = (signal) => send("api/plugins", { signal });

export async function tools(signal) {
  const all = [];
  let cursor;
  do {
    const page = await request("tools/list", { cursor }, signal);
    all.push(...page.tools);
    cursor = page.nextCursor;
  } while (cursor);
  return all;
}

/** A tool's whole result, errors included. */
export const call = (name, values, signal) => request("tools/call", { name, arguments: values }, signal);

/** A tool's structured answer. Its error is thrown. */
export async function read(name, values, signal) {
  const result = await call(name, values, signal);
  if (result.isError) throw new Error(result.content[0].text);
  return result.structuredContent;
}
