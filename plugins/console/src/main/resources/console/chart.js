// One chart and its legend. Series come most unusual first, and the first few get the colours.

import { h } from "./dom.js";

const NAMED = 6;
const COLOURS = 12;
const HEIGHT = 210;
const dark = matchMedia("(prefers-color-scheme: dark)");
const css = (name) => () => getComputedStyle(document.documentElement).getPropertyValue(name);
const seconds = (iso) => Date.parse(iso) / 1000;
const UNITS = { d: 86400, h: 3600, m: 60, s: 1, ms: 0.001 };
const duration = (text) => [...text.matchAll(/(\d+)([a-z]+)/g)].reduce((sum, [, count, unit]) => sum + count * UNITS[unit], 0);
const clock = (at) => new Date(at * 1000).toISOString();

function number(value, digits = 4) {
  if (value == null) return "–";
  const size = Math.abs(value);
  const notation = size >= 1e15 || (size > 0 && size < 1e-6) ? "scientific" : size >= 1e5 ? "compact" : "standard";
  return value.toLocaleString("en", { maximumSignificantDigits: digits, notation });
}

/** Charts that share `palette`, a map from name to colour, give a series the same colour where they can. */
export function chart(title, members, { window: span, step }, palette) {
  const data = align(members, duration(step));
  const names = distinguish(members);
  const colours = colour(names.slice(0, NAMED), palette);
  const tone = (i) => `series-${colours[i] ?? "rest"}`;
  const readings = members.map(() => h("span.reading"));
  const moment = h("span.muted");
  const canvas = h("div.plot", { tabIndex: 0, role: "img", ariaLabel: `Chart of ${title}. The arrow keys move through time.` });
  let at = data[0].length - 1;

  function point(index) {
    at = index ?? data[0].length - 1;
    moment.textContent = at < 0 ? "" : `${clock(data[0][at]).slice(0, 19).replace("T", " ")} UTC`;
    readings.forEach((reading, i) => (reading.textContent = number(data[i + 1][at])));
  }

  // uPlot draws in order, so the most unusual series goes last to lie on top.
  const order = members.map((_, i) => i).reverse();
  const axis = { stroke: css("--muted"), grid: { stroke: css("--line"), width: 1 }, ticks: { show: false }, font: "12px system-ui, sans-serif" };
  const plot = new uPlot({
    width: 300,
    height: HEIGHT,
    legend: { show: false },
    cursor: { y: false, points: { show: false } },
    tzDate: (time) => uPlot.tzDate(new Date(time * 1000), "Etc/UTC"),
    axes: [
      { ...axis, size: 30, space: 70, values: (_, ticks, _axis, _space, apart) => ticks.map((tick) => tickLabel(tick, apart)) },
      { ...axis, size: (_, labels) => 16 + 7.5 * Math.max(3, ...(labels ?? []).map((label) => label.length)), values: (_, ticks) => valueLabels(ticks) },
    ],
    series: [{}, ...order.map((i) => ({
      stroke: css(`--${tone(i)}`),
      width: i < NAMED ? 1.5 : 1,
      points: { show: false, size: 5, fill: css(`--${tone(i)}`), filter: (self, index) => lonely(self.data[index]) },
    }))],
    hooks: { setCursor: [(self) => point(self.cursor.idx)] },
  }, [data[0], ...order.map((i) => data[i + 1])], canvas);
  const whole = () => plot.setScale("x", { min: seconds(span.start), max: seconds(span.end) });
  whole();
  canvas.ondblclick = whole;

  canvas.onkeydown = (event) => {
    const stride = event.shiftKey ? 10 : 1;
    const to = { ArrowLeft: at - stride, ArrowRight: at + stride, Home: 0, End: Infinity }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(data[0].length - 1, to));
    plot.setCursor({ left: plot.valToPos(data[0][index], "x"), top: 1 });
    point(index);
  };
  const repaint = () => plot.redraw(false);
  dark.addEventListener("change", repaint);
  const watcher = new ResizeObserver(() => {
    if (canvas.isConnected) return plot.setSize({ width: canvas.clientWidth, height: HEIGHT });
    watcher.disconnect();
    dark.removeEventListener("change", repaint);
    plot.destroy();
  });
  watcher.observe(canvas);

  const keys = members.map((_, i) => {
    const onclick = () => {
      key.ariaPressed = String(key.ariaPressed !== "true");
      plot.setSeries(members.length - i, { show: key.ariaPressed === "true" });
    };
    const key = h("button.key", { type: "button", ariaPressed: "true", onclick }, h("span.name", {}, names[i]), readings[i]);
    key.style.setProperty("--swatch", `var(--${tone(i)})`);
    return key;
  });
  const legend = names.some((name) => name.length > 24) ? "div.legend.long" : "div.legend";
  point();
  return h("figure.card", {},
    h("figcaption.title", {}, h("h2.mono", {}, title), moment),
    canvas,
    h(legend, {}, keys.slice(0, NAMED)),
    keys.length > NAMED && h("details", {}, h("summary", {}, `${keys.length - NAMED} more, in grey`), h(legend, {}, keys.slice(NAMED))));
}

function colour(names, palette) {
  const taken = [];
  for (const name of names) {
    if (!palette.has(name)) palette.set(name, palette.size % COLOURS);
    let slot = palette.get(name);
    while (taken.includes(slot)) slot = (slot + 1) % COLOURS;
    taken.push(slot);
  }
  return taken;
}

/** The times, then each series' values at them: null where it has none, so that a gap stays a gap. */
function align(members, step) {
  const values = members.map((one) => new Map(one.points.map(({ time, value }) => [seconds(time), value])));
  const known = [...new Set(values.flatMap((one) => [...one.keys()]))].sort((a, b) => a - b);
  const times = known.flatMap((time, i) => (known[i + 1] - time > 1.5 * step ? [time, time + step] : [time]));
  return [times, ...values.map((one) => times.map((time) => one.get(time) ?? null))];
}

/** Samples with no neighbour, which a line cannot show. */
function lonely(values) {
  const found = values.flatMap((value, i) => (value != null && values[i - 1] == null && values[i + 1] == null ? [i] : []));
  return found.length ? found : null;
}

/** Each series by the labels that tell it from the others. */
function distinguish(members) {
  const differs = (name, value) => members.length === 1 || members.some((other) => other.labels[name] !== value);
  const labels = members.map((one) => Object.entries(one.labels).filter(([name, value]) => differs(name, value)));
  const alone = members.length > 1 && new Set(labels.flat().map(([name]) => name)).size === 1;
  return labels.map((own) => own.map(([name, value]) => (alone || name === "__name__" ? value : `${name}=${value}`)).join(" ") || "{}");
}

function tickLabel(tick, step) {
  return tick % 86400 === 0 ? clock(tick).slice(5, 10) : clock(tick).slice(11, step < 60 ? 19 : 16);
}

/** As few digits as keep the labels apart. */
function valueLabels(ticks) {
  const forms = [4, 6, 9, 15].map((digits) => ticks.map((tick) => number(tick, digits)));
  return forms.find((labels) => new Set(labels).size === labels.length) ?? forms.at(-1);
}
