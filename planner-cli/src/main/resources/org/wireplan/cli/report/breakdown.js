// Where the time goes at one size, and which values it depends on.

const MOST_TIMES_THE_CHOICE = 3;
const STEP_HUES = { latency: 255, wire: 25, copy: 155, fetch: 305, post: 90, handler: 200, registration: 345, poll: 125, hops: 60 };
const otherSteps = [];

function stepColour(step) {
  if (step in STEP_HUES) return `oklch(0.82 0.09 ${STEP_HUES[step]})`;
  if (!otherSteps.includes(step)) otherSteps.push(step);
  return nthColour(otherSteps.indexOf(step), 0.68, 0.11);
}

function breakdownBars(candidates, chosen) {
  const full = Math.min(Math.max(...candidates.map(each => each.time)), chosen.time * MOST_TIMES_THE_CHOICE);
  const steps = new Set(candidates.flatMap(each => each.terms.map(([step]) => step)));
  return [
    bars(candidates.map(each => ({
      label: el(each === chosen ? "strong" : "span", { title: each.summary }, each.protocol),
      parts: each.terms.map(([step, nanos]) => ({
        value: nanos, colour: stepColour(step), label: step, title: `${step}: ${time(nanos)}, ${percent(nanos / each.time)}`,
      })),
      figure: [chosen.time > 0 && each !== chosen && aside(ratio(each.time / chosen.time)),
        el("span", { class: "share" }, time(each.time))],
    })), full),
    legend([...steps].map(step => el("span", {}, mark("", stepColour(step)), step))),
  ];
}

function choiceSentence(chosen) {
  const [step, nanos] = chosen.terms.reduce((most, term) => (term[1] > most[1] ? term : most), ["", 0]);
  return para(strong(chosen.protocol), ` takes ${time(chosen.time)}: ${chosen.summary}.`,
    nanos > 0 && ` The largest part is ${step}, at ${percent(nanos / chosen.time)}.`);
}

function gainBars({ gains }) {
  return gains.length > 0 && [
    el("h3", {}, "Most worth improving", aside("time saved if one value were twice as good")),
    bars(gains.map(each => ({
      label: [each.key, each.kind === "estimate" && tag(each.kind)],
      parts: [{ value: each.gain, colour: themed("--accent") }],
      figure: percent(each.gain),
    })), gains[0].gain),
  ];
}

const isExplained = op => !op.collective || chosenSize() === op.size;
const explainedElsewhere = op =>
  faint(`The values that a collective's time depends on are shown at the page's own size, ${exactSize(op.size)}. --size sets it.`);

function breakdownSection({ op, view }) {
  const stop = view.stops[stopIndex(op)];
  const chosen = stop.candidates.find(each => each.protocol === stop.chosen);
  const library = stop.library;
  const theirs = library?.choice ? [{ ...library.choice, protocol: `${report.policy}: ${library.choice.protocol}` }] : [];
  const verdict = ({ choice, regret }) => (chosen && choice.time < chosen.time * 0.995 && regret < 0.005
    ? "is predicted to beat Wireplan's own protocols" : `loses ${percent(regret)}`);
  const rejected = table([["", "whole"], ""], stop.rejected);
  return section("breakdown", `Where the time goes: ${op.kind} of ${exactSize(chosenSize())}`,
    chosen ? choiceSentence(chosen) : warning("No protocol can carry this operation."),
    library && para(strong(report.policy), library.choice
      ? ` takes ${library.choice.protocol}, and ${verdict(library)}. ` : " refuses it. ", aside(library.rule)),
    [...stop.notes, ...(library?.notes ?? []), ...(stop.sensitivity?.hangs.slice(0, 2) ?? [])].map(warning),
    chosen && columns(
      [el("h3", {}, "The critical path", aside("of each usable protocol")),
        breakdownBars([...stop.candidates, ...theirs], chosen)],
      isExplained(op) ? gainBars(stop.sensitivity) : explainedElsewhere(op)),
    chosen ? stop.rejected.length > 0 && folded(`Not usable: ${stop.rejected.length}, and why`, rejected) : rejected);
}
