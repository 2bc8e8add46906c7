// Time and bandwidth against size, and a library's regret.

const GOALS = {
  latency: ["Latency", "a round trip, until the origin knows that it is complete"],
  delivery: ["Delivery time", "one way, until the data is visible"],
  local: ["Local completion", "one operation, until its buffer is free and the call has returned"],
  throughput: ["Time per operation", "in a long stream"],
};

const asTimes = (sizes, times) => sizes.map((bytes, i) => [bytes, times[i]]);
const asRates = points => points.map(([bytes, nanos]) => [bytes, nanos > 0 ? bytes / nanos : null]);
const mustShow = lines => lines.filter(line => line.inRange).flatMap(line => line.points);
const pointsOf = (rows, field = "time") => rows.map(row => [row.size, row[field]]);

/** The winners take a family's first shades, and a protocol keeps its colour on every machine. */
function protocolColours(operationIndex) {
  const sweeps = report.machines.map(machine => machine.views[operationIndex])
    .flatMap(view => [view.time, view.stream ?? []].flat());
  const families = new Map([...sweeps.flatMap(sweep => sweep.ranges), ...sweeps.flatMap(sweep => sweep.curves),
    ...sweeps.flatMap(sweep => sweep.library?.ranges.filter(range => range.family === "collective") ?? [])]
    .map(each => [each.protocol, each.family]));
  const shadesTaken = {};
  return new Map([...families].map(([protocol, family]) => {
    shadesTaken[family] = (shadesTaken[family] ?? -1) + 1;
    return [protocol, familyColour(family, shadesTaken[family])];
  }));
}

function sweepLines(sweep, colours, measured) {
  const winners = new Set(sweep.ranges.map(range => range.protocol));
  const ink = themed("--ink");
  return [
    ...sweep.curves.map(curve => ({
      label: curve.protocol, summary: curve.summary, colour: colours.get(curve.protocol),
      width: winners.has(curve.protocol) ? 2.2 : 1, points: asTimes(sweep.sizes, curve.times),
    })),
    ...(sweep.library ? [{ label: `${report.policy}'s choice`, colour: ink, dash: [5, 4], width: 1.6,
      points: asTimes(sweep.sizes, sweep.library.times), inRange: true }] : []),
    ...measured.map(curve => ({
      label: "measured", name: `measured: ${curve.title}`, colour: ink, shape: "diamond", inRange: true,
      points: pointsOf(curve.rows).filter(([bytes]) => bytes >= sweep.sizes[0]),
    })),
  ];
}

function simulatedLines(view) {
  const runs = view.simulated?.runs ?? [];
  return [...new Set(runs.map(run => run.protocol))].map(protocol => ({
    label: "simulated", name: `simulated: ${protocol}`, colour: themed("--ink"), shape: "ring",
    points: pointsOf(runs.filter(run => run.protocol === protocol)),
  }));
}

function winnersSentence(ranges) {
  const named = range => strong(range.family ? range.protocol : "no protocol");
  if (ranges.length === 1) return para("At every size shown, the choice is ", named(ranges[0]), ".");
  if (ranges.length > 6) return para(`The choice changes ${ranges.length - 1} times over these sizes.`);
  return para("Use ", ranges.slice(1).map((next, i) => [named(ranges[i]), ` up to ${exactSize(next.from - 1)}, `]),
    "and ", named(ranges.at(-1)), " above that.");
}

function rangesTable(ranges, last, colourOf) {
  return table([["from", "number"], ["to", "number"], ["protocol", "whole"], ["loses up to", "number"]],
    ranges.map((range, i) => [
      exactSize(range.from),
      exactSize(i + 1 < ranges.length ? ranges[i + 1].from - 1 : last),
      [mark("", colourOf(range)), range.protocol],
      range.regret >= 0.0005 ? percent(range.regret) : "",
    ]));
}

/** Each time over that of the choice, which pulls apart curves that lie close together. */
function relativePlot(sweep, lines) {
  const chosen = new Map(asTimes(sweep.sizes, sweep.chosen));
  const over = ([bytes, nanos]) => [bytes, nanos && chosen.get(bytes) ? nanos / chosen.get(bytes) : null];
  const relative = lines.map(line => ({ ...line, points: line.points.map(over) }));
  return { lines: relative, format: ratio, range: rangeOf([[0, 1], [0, 3], ...mustShow(relative)], 1.08, 1.3) };
}

function timePlot(sweep, lines) {
  return { lines, format: time, range: rangeOf([...asTimes(sweep.sizes, sweep.chosen), ...mustShow(lines)], 1.6, 2) };
}

function ratePlot(sweep, lines) {
  const rates = lines.map(line => ({ ...line, points: asRates(line.points) }));
  const range = rangeOf([...asRates(asTimes(sweep.sizes, sweep.chosen)), ...mustShow(rates)], 3, 1.6);
  return { lines: rates, format: bandwidth, rising: true, range };
}

function curvesSection({ machine, op, view, colours }) {
  const measured = where => (machine.measured?.curves ?? []).filter(curve => curve[where].includes(op.kind));
  const timeLines = [...sweepLines(view.time, colours, measured("onTimePlot")), ...simulatedLines(view)];
  const streamLines = view.stream ? sweepLines(view.stream, colours, measured("onStreamPlot")) : [];
  const colourOf = range => colours.get(range.protocol);
  const bands = sweep => sweep.ranges.map(range => ({ from: range.from, label: range.protocol, colour: colourOf(range) }));
  const column = (title, meaning, sweep, lines, absolute) => [
    el("h3", {}, title, aside(shown.scale ? "each time over that of the choice" : meaning)),
    plot({ title, bands: bands(sweep), ...(shown.scale ? relativePlot : absolute)(sweep, lines) }),
  ];
  const [title, meaning] = op.collective ? [GOALS.latency[0], "one call, until the last rank is done"]
    : op.kind === "send" && op.goal === "latency" ? [GOALS.latency[0], "one way: half a ping-pong"]
    : GOALS[op.kind === "get" && op.goal === "delivery" ? "latency" : op.goal];
  if (!view.time.curves.length) {
    return section("curves", `${op.kind} on ${machine.name}`, warning("No protocol can carry this operation, at any size."));
  }
  return section("curves", [`${op.kind} on ${machine.name}`, op.flags && aside(op.flags)],
    el("div", { class: "spread" }, winnersSentence(view.time.ranges), tabs("scale", ["Absolute", "Relative"])),
    columns(
      column(title, meaning, view.time, timeLines, timePlot),
      view.stream
        && column(shown.scale ? "In a stream" : "Bandwidth", "of a long stream of operations", view.stream, streamLines, ratePlot)),
    lineLegend([...timeLines, ...streamLines]),
    faint("Shading marks the choice at each message size. Point at a plot for values; click it to choose a size."),
    folded("The ranges, as a table", columns(...[[title, view.time], ["Bandwidth", view.stream]].map(
      ([name, sweep]) => sweep && [el("h3", {}, name), rangesTable(sweep.ranges, sweep.sizes.at(-1), colourOf)]))));
}

function regretColumn(title, sweep, colours) {
  const { regrets, ranges } = sweep.library;
  const worst = Math.max(0, ...regrets);
  const colourOf = range => (range.family === "collective" && colours.get(range.protocol)) || familyColour(range.family);
  const line = { label: "slowdown", colour: themed("--ink"), fill: "#8884", width: 1.6, points: asTimes(sweep.sizes, regrets) };
  const verdict = regrets.every(regret => regret == null) ? `${report.policy} cannot carry this operation.`
    : worst < 0.005 ? "It loses nothing at any size shown."
    : ["It takes up to ", strong(`${percent(worst)} longer`), ` than the fastest, at ${exactSize(sweep.sizes[regrets.indexOf(worst)])}.`];
  return [
    el("h3", {}, title), para(verdict),
    worst >= 0.005 && plot({ title: `Slowdown: ${title}`, lines: [line], linear: true, range: [0, Math.max(0.1, worst * 1.3)],
      height: 210, format: percent,
      bands: ranges.map(range => ({ from: range.from, label: range.protocol, colour: colourOf(range) })) }),
    rangesTable(ranges, sweep.sizes.at(-1), colourOf),
  ];
}

function librarySection({ op, view, colours }) {
  return section("library", `What ${report.policy} chooses, and what that costs`,
    faint("Slowdown is the predicted time of the library's choice over that of the fastest protocol, minus one."),
    columns(regretColumn(GOALS[op.goal][0], view.time, colours),
      view.stream && regretColumn("In a stream", view.stream, colours)));
}
