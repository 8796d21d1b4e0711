// Builds elements. A string only ever becomes a text node, so upstream text cannot become markup.

/** An element, such as h("td.number", {colSpan: 2}, "text"). Children that are null or false are left out. */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  if (classes.length) element.classList.add(...classes);
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

export const badge = (tone, text) => h(`span.badge.${tone}`, {}, text);

export const problem = (text) => h("p.notice.bad", { role: "alert" }, text);

export const empty = (...text) => h("p.empty", {}, text);

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

/** Options are values, or pairs of a value and its text. */
export function select(options, chosen, properties = {}) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  return h("select", properties, pairs.map(([value, text]) => h("option", { value, selected: value === chosen }, text)));
}

/** On a phone each row becomes a card, in which a cell shows its heading. */
export function table(headings, rows) {
  const cell = (content, i) => {
    const element = h("td", {}, content);
    element.dataset.heading = headings[i];
    return element;
  };
  return h("table.card", {},
    h("thead", {}, h("tr", {}, headings.map((heading) => h("th", { scope: "col" }, heading)))),
    h("tbody", {}, rows.map((row) => h("tr", {}, row.map(cell)))));
}

export function time(iso) {
  return h("time", { dateTime: iso }, `${iso.slice(0, 19).replace("T", " ")} UTC`);
}

/** What an answer says of its own limits. */
export function caveats(answer) {
  const lines = [...(answer.notes ?? [])];
  if (answer.incomplete) lines.unshift(`This answer is incomplete (${answer.incomplete.join(", ")}).`);
  if (answer.sources_frozen) lines.unshift("The settings no longer load, so the set of sources may be out of date.");
  const tone = answer.incomplete || answer.sources_frozen ? "warn" : "plain";
  return lines.map((line) => h(`p.notice.${tone}`, {}, line));
}

const running = new WeakMap();

/** Fills an element with what the work gives, or with its error. Newer work cancels older. */
export async function load(element, work) {
  running.get(element)?.abort();
  const control = new AbortController();
  running.set(element, control);
  element.ariaBusy = "true";
  fill(element, h("p.waiting", { role: "status" }, "Loading…",
    h("button.quiet", { type: "button", onclick: () => control.abort() }, "Cancel")));
  let content;
  try {
    content = await work(control.signal);
  } catch (error) {
    content = control.signal.aborted ? empty("Canceled.") : problem(error.message);
  }
  if (running.get(element) === control) {
    element.ariaBusy = "false";
    fill(element, content);
  }
}

/** A new element that the work fills. */
export function loading(work) {
  const element = h("div.stack");
  load(element, work);
  return element;
}
