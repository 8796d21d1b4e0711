// Every tool, with a form made from its schema, and its answer as an agent gets it.

import { call, read } from "./api.js";
import { badge, caveats, counted, empty, fill, h, load } from "./dom.js";
import { controls } from "./form.js";

export async function catalog({ offered, item, signal }) {
  const listed = offered.has("list_sources") ? await read("list_sources", {}, signal) : { sources: [] };
  const suggestions = { source: listed.sources.map((source) => source.name) };
  const detail = h("section.stack");
  const links = [...offered.keys()].map((name) => h("a", { href: `#tools/${name}`, onclick: choose }, name));

  function show(name) {
    for (const link of links) link.ariaCurrent = link.textContent === name ? "true" : null;
    const missing = name ? `No tool named ${name} is offered to this token.` : "Choose a tool to call it as an agent would.";
    fill(detail, offered.has(name) ? panel(offered.get(name), suggestions) : empty(missing));
  }

  // In place, so that the filter and the list's position stay.
  function choose(event) {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    history.pushState(null, "", event.target.hash);
    show(event.target.textContent);
    detail.querySelector("h1").focus();
  }

  const count = h("small.muted", { role: "status" }, counted(links.length, "tool"));
  const oninput = ({ target }) => {
    for (const link of links) {
      const { name, description } = offered.get(link.textContent);
      link.hidden = !`${name} ${description}`.toLowerCase().includes(target.value.trim().toLowerCase());
    }
    count.textContent = counted(links.filter((link) => !link.hidden).length, "tool");
  };
  show(item);
  return h("div.catalog", {},
    h("aside.stack", {},
      h("input", { type: "search", placeholder: "Filter", ariaLabel: "Filter tools", oninput }),
      h("nav.list", { ariaLabel: "Tools" }, links),
      count),
    detail);
}

function panel(tool, suggestions) {
  const acting = !tool.annotations?.readOnlyHint;
  const inputs = controls(tool.inputSchema, suggestions);
  const output = h("div.stack");
  const onsubmit = (event) => {
    event.preventDefault();
    if (acting && !confirm(`${tool.name} changes something. Call it?`)) return;
    load(output, (signal) => answer(tool.name, inputs.value(), signal));
  };
  return [
    h("form.card.stack", { onsubmit },
      h("div.row", {}, h("h1.mono", { tabIndex: -1 }, tool.name), acting ? badge("warn", "acting") : badge("plain", "reading")),
      h("p", {}, tool.description),
      inputs.elements.length > 0 && h("div.fields", {}, inputs.elements),
      h("div", {}, h("button.primary", {}, "Call"))),
    output,
  ];
}

async function answer(name, values, signal) {
  const start = performance.now();
  const result = await call(name, values, signal);
  const millis = Math.round(performance.now() - start);
  const texts = result.content.map((block) => block.text);
  const bytes = new TextEncoder().encode(texts.join("")).length;
  const whole = result.structuredContent;
  const outcome = result.isError ? badge("bad", "error") : whole?.incomplete ? badge("warn", "incomplete") : badge("good", "answered");
  const block = (text) => h("pre", { tabIndex: 0 }, text);
  // One line of JSON is unreadable, so there the laid-out structure leads and the exact text follows.
  const laidOut = whole && /^[[{]/.test(texts[0]);
  const structure = whole && block(JSON.stringify(whole, null, 2));
  const folded = (title, content) => h("details", {}, h("summary", {}, title), content);
  return h("div.card.stack.answer", {},
    h("div.row", { role: "status" }, outcome, h("span.muted", {}, `${counted(bytes, "byte")} of text in ${millis.toLocaleString("en")} ms`)),
    laidOut ? [caveats(whole), structure, folded("The text that a model reads", texts.map(block))] : [texts.map(block), whole && folded("The structured result", structure)],
    folded("On the command line", block(command(name, values))));
}

function command(name, values) {
  const quoted = (word) => (/^[\w=.:/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  const pairs = Object.entries(values).map(([key, value]) => `${key}=${typeof value === "string" ? value : JSON.stringify(value)}`);
  return ["signalbox", "call", name, ...pairs].map(quoted).join(" ");
}
