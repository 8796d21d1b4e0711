// The digest's reports, newest first, each with the verdict that its rules reached.

import { read } from "./api.js";
import { badge, caveats, counted, empty, field, h, load, select, time } from "./dom.js";

const OUTCOMES = {
  done: "The digest has run.",
  skipped_no_data: "The digest found no data to report on.",
  already_running: "A digest is already running.",
  running: "The digest is still running. Refresh in a moment.",
};

export async function reports({ offered, signal }) {
  if (!offered.has("list_reports")) return empty("This view needs list_reports, from the digest plugin, which is not offered to this token.");
  const names = offered.has("list_sources") ? (await read("list_sources", {}, signal)).sources.map((one) => one.name) : [];
  const source = select([["", "all"], ...names], "", { onchange: () => show() });
  const month = h("input", { type: "month", placeholder: "YYYY-MM", onchange: () => show() });
  const output = h("div.stack");

  function show(trigger) {
    const scope = { source: source.value || undefined };
    load(output, async (cancel) => {
      const ran = trigger && (await read("trigger_digest", scope, cancel));
      const [listed, latest] = await Promise.all([
        read("list_reports", { ...scope, month: month.value || undefined }, cancel),
        offered.has("get_latest_digest") && read("get_latest_digest", scope, cancel),
      ]);
      return [
        ran && h("p.notice.plain", { role: "status" }, OUTCOMES[ran.status] ?? ran.status),
        latest?.stale && h("p.notice.warn", {}, "A scheduled digest was missed, so the latest report is out of date."),
        listed.reports.length ? listed.reports.map(card) : empty("No report is stored for this choice."),
        listed.reports_total > listed.reports.length &&
          h("p.notice.plain", {}, `These are the newest ${listed.reports.length} of ${counted(listed.reports_total, "report")}. Choose a source or a month for others.`),
        caveats(listed),
      ];
    });
  }

  const trigger = () => confirm("Run a digest now? It is stored, and sent to every configured channel.") && show(true);
  show();
  return [
    h("div.toolbar", {},
      field("Source", source), field("Month", month), h("button", { onclick: () => show() }, "Refresh"),
      h("div.grow"),
      offered.has("trigger_digest") && h("button.primary", { onclick: trigger }, "Run a digest")),
    output,
  ];
}

function card(report, index, all) {
  // With several sources all stay folded, so that no long report pushes a verdict out of sight.
  const open = index === 0 && all.every((other) => other.source === report.source);
  const facts = [
    report.type,
    // A count of zero may only mean that the alerts could not be read.
    report.alert_count > 0 && counted(report.alert_count, "alert"),
    report.verdict?.unresolved > 0 && `${report.verdict.unresolved} unresolved`,
    report.template_fallback && "from the template",
  ];
  return h("details.card.report", { open },
    h("summary", {}, h("span.row", {},
      verdict(report.verdict), h("strong", {}, report.source), time(report.created_at),
      h("span.muted", {}, facts.filter(Boolean).join(" · ")))),
    h("div.body", {}, report.body),
    report.deliveries && h("div.row", {}, report.deliveries.map(delivery)));
}

/** Only the verdict's own word makes a report green. */
function verdict(given) {
  if (!given) return badge("plain", "no verdict");
  if (given.healthy) return badge("good", "healthy");
  if (given.severity === "critical") return badge("bad", "critical");
  return badge("warn", given.severity === "warning" ? "warning" : "needs a look");
}

function delivery(sent) {
  const tone = { delivered: "plain", failed: "bad" }[sent.status] ?? "warn";
  return badge(tone, [sent.channel, sent.status, sent.error].filter(Boolean).join(": "));
}
