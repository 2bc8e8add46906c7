// One step of a workload.

const MOST_ENTRIES = 12;

function rankingBars(ranking) {
  return [
    el("h3", {}, "The machines", aside(report.policy ? `time per step, with ${report.policy}'s choices` : "time per step")),
    bars(ranking.map(each => ({
      label: [report.machines[each.machine].name, each.tooClose && aside("too close to call against the one above")],
      parts: [{ value: each.time ?? 0, colour: nthColour(each.machine) }],
      figure: each.time == null ? "cannot run it" : time(each.time),
    })), Math.max(...ranking.map(each => each.time))),
  ];
}

function entryBars(shares) {
  const largest = [...shares].sort((a, b) => b.time - a.time).slice(0, MOST_ENTRIES);
  return [
    el("h3", {}, "Each entry's share", largest.length < shares.length && aside(`the largest of ${shares.length}`)),
    bars(largest.map(share => ({
      label: [share.entry, aside(share.protocol)],
      parts: [{ value: share.time, colour: familyColour(share.family) }],
      figure: time(share.time),
    })), largest[0].time),
  ];
}

function workloadSection({ machine }) {
  const { name, description, ranking, gaps, steps } = report.workload;
  const step = steps[shown.machine];
  const total = ranking.find(each => each.machine === shown.machine).time;
  return section("workload", [`The workload ${name}`, aside(description)],
    total == null ? warning(`${machine.name} has no protocol for some of its operations.`) : [
      para(`A step takes `, strong(time(total)), ` on ${machine.name}`,
        report.policy && ` with ${report.policy}'s choices`, step.free != null && `, and ${time(step.free)} with the fastest protocols`, ".",
        step.compute > 0 && ` The ranks compute for ${time(step.compute)} of it.`),
      step.notes.map(note => faint(note)),
      step.sensitivity.hangs.slice(0, 1).map(warning),
      columns(entryBars(step.shares), gainBars(step.sensitivity)),
    ],
    gaps.length > 0 && rankingBars(ranking),
    gaps.map((gap, i) => [el("h3", {}, `${report.machines[0].name} against ${report.machines[i + 1].name}`), gapPart(gap, i)]));
}
