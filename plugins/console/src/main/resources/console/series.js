// A source's named queries, or PromQL, as charts. The address holds the query, so it can be shared.

import { read } from "./api.js";
import { chart } from "./chart.js";
import { caveats, counted, empty, field, fill, h, load, select } from "./dom.js";

const WINDOWS = ["15m", "1h", "3h", "6h", "24h", "7d", "30d"];

export async function series({ offered, options, signal }) {
  if (!offered.has("list_sources")) return empty("This view needs list_sources, which is not offered to this token.");
  const named = (source) => (offered.has("query_metrics") ? source.queries : []);
  const takesPromql = (source) => source.type === "prometheus" && offered.has("query_prometheus");
  const sources = (await read("list_sources", {}, signal)).sources.filter((one) => named(one).length || takesPromql(one));
  if (!sources.length) return empty("No source has named queries or takes PromQL.");
  const wanted = options.get("source");
  const found = !wanted || sources.some((one) => one.name === wanted);

  const source = select(sources.map((one) => one.name), wanted, { onchange: () => { adapt(); draw(); } });
  const query = h("select", { onchange: () => { promql.value = ""; draw(); } });
  const promql = h("input.mono", { value: options.get("promql") ?? "", placeholder: "sum by (job) (up)", spellcheck: false, autocapitalize: "off" });
  const span = select([...new Set([...WINDOWS, options.get("window") ?? "1h"])], options.get("window") ?? "1h", { onchange: draw });
  const queryField = field("Named query", query);
  const promqlField = h("div.grow", {}, field("PromQL", promql));
  const output = h("div.stack");

  function adapt(chosen) {
    const current = sources[source.selectedIndex];
    fill(query, [...select([["", "all"], ...named(current)], chosen).options]);
    query.value = named(current).includes(chosen) ? chosen : "";
    queryField.hidden = !named(current).length;
    promqlField.hidden = !takesPromql(current);
  }

  function draw(event) {
    event?.preventDefault();
    const expression = promqlField.hidden ? "" : promql.value.trim();
    const state = { source: source.value, window: span.value };
    const asked = expression ? { promql: expression } : query.value && { query: query.value };
    history.replaceState(null, "", `#series?${new URLSearchParams({ ...state, ...asked })}`);
    load(output, async (cancel) => {
      if (expression) return charts(await read("query_prometheus", { ...state, query: expression }, cancel), expression);
      if (queryField.hidden) return empty("Type a PromQL expression, and press Enter.");
      return charts(await read("query_metrics", { ...state, ...asked }, cancel));
    });
  }

  adapt(options.get("query"));
  if (found) draw();
  else fill(output, empty(`The link names the source ${wanted}, which has no series for this token.`));
  return [
    h("form.toolbar", { onsubmit: draw },
      field("Source", source), queryField, promqlField, field("Window", span), h("button.primary", {}, "Draw")),
    output,
  ];
}

function charts(answer, expression) {
  const groups = Map.groupBy(answer.series, (one) => one.query ?? expression);
  const palette = new Map();
  const omitted = [
    answer.series_omitted && `${answer.series_omitted.toLocaleString("en")} of ${answer.series_total.toLocaleString("en")} series are not drawn; the most unusual are.`,
    answer.points_omitted && `${counted(answer.points_omitted, "point")} could not be drawn.`,
  ];
  return [
    caveats(answer),
    omitted.filter(Boolean).map((line) => h("p.notice.warn", {}, line)),
    groups.size
      ? h("div.charts", {}, [...groups].map(([title, members]) => chart(title, members, answer, palette)))
      : empty("No series in this window."),
  ];
}
