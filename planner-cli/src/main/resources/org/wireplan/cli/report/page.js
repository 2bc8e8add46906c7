// What is shown, the controls that change it, and the order of the sections.

const shown = { machine: 0, operation: 0, scale: 0, size: report.operations[0].size };

function stopIndex(op) {
  const distances = op.stops.map(bytes => Math.abs(Math.log((bytes || 1) / (shown.size || 1))));
  return distances.indexOf(Math.min(...distances));
}

function chosenSize() {
  const op = report.operations[shown.operation];
  return op.stops[stopIndex(op)];
}

function context() {
  const machine = report.machines[shown.machine];
  const view = machine.views[shown.operation];
  return { machine, view, op: report.operations[shown.operation], colours: view.time && protocolColours(shown.operation) };
}

function chooseSize(bytes) {
  const now = context();
  shown.size = bytes;
  document.querySelector("nav input").value = stopIndex(now.op);
  document.querySelector("nav output").textContent = size(chosenSize());
  document.getElementById("breakdown").replaceWith(breakdownSection(now));
  document.getElementById("gaps")?.replaceWith(gapsSection(now));
  refreshPlots();
}

function tabs(field, labels) {
  const choose = index => {
    shown[field] = index;
    render();
    document.querySelector(`#${field} [aria-pressed=true]`).focus({ preventScroll: true });
  };
  return labels.length > 1 && el("div", { class: "tabs", id: field, role: "group", "aria-label": field }, labels.map(
    (label, i) => el("button", { "aria-pressed": i === shown[field], onclick: () => choose(i) }, label)));
}

function controls({ op }) {
  const slider = el("input", { type: "range", min: 0, max: op.stops.length - 1, value: stopIndex(op),
    oninput: () => chooseSize(op.stops[slider.value]) });
  slider.disabled = op.stops.length === 1;
  return [
    tabs("machine", report.machines.map(machine => machine.name)),
    tabs("operation", report.operations.map(each => each.kind)),
    el("label", {}, "Size", slider, el("output", {}, size(chosenSize()))),
  ];
}

function heading({ machine, view }) {
  const key = (shape, name, meaning) => el("span", {}, mark(shape), name, aside(meaning));
  return [
    el("h1", {}, document.title),
    report.verdict.length > 0 && el("div", { id: "verdict" },
      para(strong(report.verdict[0])), para(report.verdict.slice(1).join(" "))),
    machine.description && para(report.machines.length > 1 && `${machine.name}: `, machine.description),
    legend([
      key("line", "Predicted", "by Wireplan's model, as is every figure not marked otherwise"),
      view.simulated && key("ring", "Simulated", "on a software fabric"),
      key("diamond", "Measured", machine.measured ? "from benchmark logs" : "nothing on this page"),
    ]),
  ];
}

function sections(now) {
  const { view } = now;
  const several = report.machines.length > 1;
  return [
    report.workload && workloadSection(now),
    view.time && curvesSection(now),
    breakdownSection(now),
    view.time?.library && librarySection(now),
    several && view.time && rivalsSection(now),
    several && gapsSection(now),
    view.maps && mapSection(now),
    view.ranks && ranksSection(now),
    evidenceSection(now),
    originSection(now),
  ];
}

function render() {
  const now = context();
  for (const [part, content] of Object.entries({ header: heading, nav: controls, main: sections })) {
    document.querySelector(part).replaceChildren(...content(now).filter(Boolean));
  }
  hideTip();
  refreshPlots();
}

document.title = `Which protocol wins on ${listed(report.machines.map(machine => machine.name))}`;
darkScheme.onchange = render;
addEventListener("scroll", hideTip);
render();
