// Several machines side by side, and why they differ.

function machineLines(operationIndex, sweepName, convert) {
  return report.machines.map((machine, i) => {
    const sweep = machine.views[operationIndex][sweepName];
    return { label: machine.name, colour: nthColour(i), points: convert(asTimes(sweep.sizes, sweep.chosen)) };
  });
}

function machinePlots(op, operationIndex) {
  const times = machineLines(operationIndex, "time", points => points);
  const rates = !op.collective && machineLines(operationIndex, "stream", asRates);
  const column = (title, lines, format, rising) => [
    el("h3", {}, title, aside("each machine's own choice")),
    plot({ title, lines, format, rising, height: 260, range: rangeOf(lines.flatMap(line => line.points)) }),
  ];
  return [columns(column(GOALS[op.goal][0], times, time), rates && column("Bandwidth", rates, bandwidth, true)),
    lineLegend(times)];
}

/** `gap` is the attribution between the first machine and the rival with this index. */
function gapPart(gap, rivalIndex) {
  const names = [report.machines[0].name, report.machines[rivalIndex + 1].name];
  if (!gap) return para(`${names[0]} or ${names[1]} has no protocol for this, so there is no gap to explain.`);
  const cause = gap.shares.find(share => share.time * (gap.second - gap.first) > 0);
  if (!cause) return para(`${names[0]} and ${names[1]} both take ${time(gap.first)}.`);
  const winner = gap.first < gap.second ? 0 : 1;
  const [least, most] = [Math.min(gap.first, gap.second), Math.max(gap.first, gap.second)];
  const favoured = share => (share.time > 0 ? 0 : rivalIndex + 1);
  return [
    para(strong(names[winner]), ` takes ${time(least)} and ${names[1 - winner]} ${time(most)}. `,
      cause.fraction == null ? `The gap is only ${time(most - least)}.`
        : cause.fraction > 1.005 ? [strong(cause.name), " alone is worth more than the gap."]
        : [`${percent(cause.fraction)} of the gap is `, strong(cause.name), "."]),
    gap.doubt && warning(gap.doubt),
    bars(gap.shares.map(share => ({
      label: [share.name, el("span", { class: "faint" }, ` ${share.first} → ${share.second}`),
        share.estimated && tag("estimate")],
      parts: [{ value: Math.abs(share.time), colour: nthColour(favoured(share)) }],
      figure: [aside(signed(share.time, time)),
        share.fraction != null && el("span", { class: "share" }, percent(share.fraction).replace("-", "−"))],
    })), Math.abs(gap.shares[0].time)),
    legend([0, rivalIndex + 1].map((machine, i) => el("span", {}, mark("", nthColour(machine)), `favours ${names[i]}`))),
  ];
}

function rivalTables({ capabilities, thresholds }, rivalIndex) {
  const names = [report.machines[0].name, report.machines[rivalIndex + 1].name];
  const from = bytes => (bytes == null ? "never" : exactSize(bytes));
  return columns(
    [el("h3", {}, "Thresholds that move"), thresholds.length
      ? table(["", ...names.map(name => [name, "number"])],
        thresholds.map(([below, above, first, second]) => [`${below} → ${above}`, from(first), from(second)]))
      : faint("None.")],
    [el("h3", {}, "Capabilities that differ"), capabilities.length ? table(["", ...names], capabilities) : faint("None.")]);
}

function rivalsSection({ op, view }) {
  return section("rivals", `${op.kind} on each machine`, view.time && machinePlots(op, shown.operation));
}

function gapsSection({ op }) {
  return section("gaps", `Why the machines differ: ${op.kind} of ${exactSize(chosenSize())}`,
    op.rivals.map((rival, i) => [
      op.rivals.length > 1 && el("h3", {}, `${report.machines[0].name} against ${report.machines[i + 1].name}`),
      isExplained(op) ? gapPart(rival.stops[stopIndex(op)], i) : explainedElsewhere(op),
      op.rivals.length > 1 ? folded("Thresholds and capabilities", rivalTables(rival, i)) : rivalTables(rival, i),
    ]));
}
