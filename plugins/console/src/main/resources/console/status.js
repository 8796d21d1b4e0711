// The sources' health, and the plugins with their load errors.

import { plugins, read } from "./api.js";
import { badge, caveats, empty, h, loading, table, time } from "./dom.js";

export function status({ offered }) {
  const sources = h("section.stack");
  const refresh = () => sources.replaceChildren(loading((signal) => health(offered, signal)));
  refresh();
  return [
    h("div.title", {}, h("h1", {}, "Sources"), h("button", { onclick: refresh }, "Refresh")),
    sources,
    h("div.title", {}, h("h1", {}, "Plugins")),
    loading(shelf),
  ];
}

async function health(offered, signal) {
  const [checked, listed] = await Promise.all(
    ["get_source_health", "list_sources"].map((tool) => (offered.has(tool) ? read(tool, {}, signal) : null)));
  const answer = checked ?? listed;
  if (!answer) return empty("Neither get_source_health nor list_sources is offered to this token.");
  const about = new Map(listed?.sources.map((source) => [source.name, source]));
  const rows = answer.sources.toSorted((a, b) => isDown(b) - isDown(a)).map((source) => [
    [h("strong", {}, source.name), h("div.muted", {}, about.get(source.name)?.description)],
    source.type,
    [state(source), source.error && h("div.reason", {}, source.error)],
    about.get(source.name)?.capabilities.join(", ") || "–",
    source.last_collected_at ? time(source.last_collected_at) : "–",
  ]);
  return [
    rows.length
      ? table(["Source", "Type", "State", "Offers", "Checked"], rows)
      : empty("No source is configured. Run signalbox doctor to see where to add one."),
    caveats(answer),
  ];
}

const isDown = (source) => source.up === false || Boolean(source.error);

function state(source) {
  if (source.up) return source.stale ? badge("warn", "up when last checked") : badge("good", "up");
  return isDown(source) ? badge("bad", "down") : badge("plain", "not checked");
}

async function shelf(signal) {
  const { plugins: loaded, faults } = await plugins(signal);
  const link = (name) => h("a.chip", { href: `#tools/${name}` }, name);
  return [
    faults.map((fault) => h("p.notice.bad", {}, h("strong", {}, fault.origin), ` is not loaded: ${fault.reason}`)),
    table(["Plugin", "Version", "Tools"], loaded.map((plugin) => [
      h("strong", {}, plugin.id),
      plugin.version,
      plugin.tools.length ? h("div.chips", {}, plugin.tools.map(link)) : h("span.muted", {}, "none"),
    ])),
  ];
}
