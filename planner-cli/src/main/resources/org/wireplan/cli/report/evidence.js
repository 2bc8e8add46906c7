// What the predictions were checked against, and what they were made from.

const errorOf = row => (row.predicted === row.time ? 0 : (row.predicted - row.time) / row.time);

function errorTable(rows, observed) {
  return table([["size", "number"], ["protocol", "whole"], ["predicted", "number"], [observed, "number"], ["error", "number"]],
    rows.map(row => [exactSize(row.size), row.protocol, time(row.predicted), time(row.time), signed(errorOf(row), percent)]));
}

function simulatedPart(simulated) {
  const title = el("h3", {}, mark("ring"), "Against the simulator");
  if (!simulated?.runs.length) return [title, para("Nothing was simulated. ", simulated?.stopped)];
  const errors = simulated.runs.map(run => Math.abs(errorOf(run)));
  const failed = simulated.runs.filter(run => run.problems.length);
  return [
    title,
    para(`In ${errors.length} runs of the fastest protocols, the largest error is `, strong(percent(Math.max(...errors))),
      failed.length ? "." : ", and every byte arrived intact."),
    failed.map(run => warning(`${run.protocol} failed at ${exactSize(run.size)}: ${run.problems[0]}`)),
    simulated.stopped && warning(`Larger sizes were not run. ${simulated.stopped}`),
    faint("The simulator reads the same profile. It checks the model's arithmetic, not the profile's numbers."),
    folded("Each run", errorTable(simulated.runs, "simulated")),
  ];
}

function measuredPart(measured) {
  const title = el("h3", {}, mark("diamond"), "Against real hardware");
  if (!measured) {
    return [title, para("No measurement was given, so nothing here was checked on a real machine."),
      faint("To draw benchmark logs over these predictions, add --measurements FILE.")];
  }
  const { errors, skipped } = measured;
  return [
    title,
    errors ? para(`Over ${errors.points} measured points, the median error is `, strong(percent(errors.median)),
      ` and the largest ${percent(errors.max)}.`) : warning("This profile can predict none of the measured points."),
    faint("If the profile was fitted to these logs, the errors show the fit, not how well it predicts."),
    skipped.length > 0 && folded(`Left out: ${skipped.length}`, skipped.map(each => faint(each))),
  ];
}

function measuredCurve(curve) {
  const points = field => (curve.stream ? asRates(pointsOf(curve.rows, field)) : pointsOf(curve.rows, field));
  const lines = [
    { label: "predicted", colour: themed("--accent"), points: points("predicted"), shape: curve.rows.length > 1 ? null : "ring" },
    { label: "measured", colour: themed("--ink"), shape: "diamond", points: points("time") },
  ];
  return el("div", {},
    el("h3", {}, curve.title, aside(`error: median ${percent(curve.errors.median)}, largest ${percent(curve.errors.max)}`)),
    faint(curve.file),
    plot({ title: curve.title, lines, height: 220, format: curve.stream ? bandwidth : time, rising: curve.stream,
      range: rangeOf(lines.flatMap(line => line.points)) }),
    folded("Each point", errorTable(curve.rows, "measured")));
}

const MOST_CURVES_OPEN = 6;

function evidenceSection({ machine, view }) {
  const curves = (machine.measured?.curves ?? []).map(measuredCurve);
  const grid = some => el("div", { class: "columns thirds" }, some);
  return section("evidence", "How far the predictions hold",
    columns(simulatedPart(view.simulated), measuredPart(machine.measured)),
    grid(curves.slice(0, MOST_CURVES_OPEN)),
    curves.length > MOST_CURVES_OPEN && folded(`More curves: ${curves.length - MOST_CURVES_OPEN}`, grid(curves.slice(MOST_CURVES_OPEN))));
}

const EVIDENCE = {
  sourced: "from a cited source", fitted: "fitted to measurements", estimate: "estimated",
  set: "set on the command line", given: "given without a source", default: "left at a default",
};

function originSection({ machine }) {
  const count = kind => machine.settings.filter(setting => setting.kind === kind).length;
  const counts = Object.entries(EVIDENCE).filter(([kind]) => count(kind)).map(([kind, words]) => `${count(kind)} ${words}`);
  return section("origin", "What made this page",
    el("pre", {}, report.command),
    para(`The profile ${machine.name} has ${machine.settings.length} values: ${listed(counts)}.`),
    faint(`“Too close to call” and “sensitive to an estimate” take each estimate to be right within a factor of ${report.estimateFactor}.`),
    folded("Each value and its source", table(["key", ["value", "long"], "", ["source", "long faint"]], machine.settings.map(
      each => [el("span", { title: each.meaning }, each.key), each.value, tag(each.kind), each.note]))),
    folded("The profile as a file", el("pre", {}, machine.yaml)));
}
