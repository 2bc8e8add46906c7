// Elements, numbers and colours. Strings enter the page as text nodes only.

const report = JSON.parse(document.getElementById("data").textContent).report;
const darkScheme = matchMedia("(prefers-color-scheme: dark)");

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter(child => child != null && child !== false));
  return node;
}

const el = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const para = (...text) => el("p", {}, text);
const faint = (...text) => el("p", { class: "faint" }, text);
const aside = (...text) => el("span", { class: "faint" }, " ", text);
const warning = text => el("p", { class: "warning" }, text);
const strong = text => el("strong", {}, text);
const tag = kind => el("span", { class: `tag ${kind}` }, kind);
const mark = (shape, colour = "inherit") => el("span", { class: `mark ${shape}`, style: `color:${colour}` });
const legend = items => el("div", { class: "legend" }, items);
const columns = (...parts) => el("div", { class: "columns" }, parts.filter(Boolean).map(part => el("div", {}, part)));
const folded = (title, ...body) => el("details", {}, el("summary", {}, title), body);
const section = (id, title, ...body) => el("section", { id }, el("h2", {}, title), body);

/** Each column is a title, or a title and a class. */
function table(heads, rows) {
  const specs = heads.map(head => [head].flat());
  const row = (cell, values) => el("tr", {}, values.map((value, i) => el(cell, { class: specs[i][1] ?? "" }, value)));
  const titled = specs.some(([title]) => title);
  return el("div", { class: "scroll" },
    el("table", {}, titled && row("th", specs.map(([title]) => title)), rows.map(values => row("td", values))));
}

function scaled(value, base, units) {
  let step = 0;
  for (; Math.abs(value) >= base * 0.9995 && step < units.length - 1; step++) value /= base;
  return `${+value.toPrecision(Math.abs(value) >= 1000 ? 4 : 3)}\u00a0${units[step]}`;
}

const time = nanos => scaled(nanos, 1000, ["ns", "µs", "ms", "s"]);
const size = bytes => scaled(bytes, 1024, ["B", "KiB", "MiB", "GiB", "TiB"]);
const exactSize = bytes => (bytes % 1024 ? `${bytes.toLocaleString("en-US")}\u00a0B` : size(bytes));
const bandwidth = bytesPerNano => scaled(bytesPerNano * 1e9, 1000, ["B/s", "kB/s", "MB/s", "GB/s", "TB/s"]);
const percent = fraction => `${+(fraction * 100).toFixed(Math.abs(fraction) < 0.1 ? 1 : 0)}%`;
const ratio = factor => `${factor.toFixed(factor < 10 ? 2 : factor < 100 ? 1 : 0)}×`;
const signed = (value, format) => (format(Math.abs(value)) === "0%" ? "" : value < 0 ? "−" : "+") + format(Math.abs(value));
const listed = words => new Intl.ListFormat("en-GB").format(words);
const themed = name => getComputedStyle(document.body).getPropertyValue(name);

const FAMILY_HUES = { inject: 165, zcopy: 255, iov: 305, pack: 65, emulation: 115, am: 10, local: 205 };

/** A family has a hue, and each of its protocols a shade of it. A collective's algorithms each have a hue. */
function familyColour(family, shade = 0) {
  if (!family) return "gray";
  if (family === "collective") return nthColour(shade);
  const [lighter, turn] = [[0, 0], [0.14, -22], [-0.14, 18], [0.2, 22], [-0.08, -28]][shade % 5];
  return `oklch(${(darkScheme.matches ? 0.7 : 0.6) + lighter} 0.15 ${FAMILY_HUES[family] + turn})`;
}

const nthColour = (index, lightness = darkScheme.matches ? 0.72 : 0.58, chroma = 0.15) =>
  `oklch(${lightness} ${chroma} ${(255 + index * 137.5) % 360})`;

/** Rows of a label, the parts of a bar and a figure. A bar longer than `full` fades out. */
function bars(rows, full) {
  const part = ({ value, colour, label, title }) => el("span",
    { style: `width:${(100 * value) / (full || 1)}%;background:${colour}`, title: title ?? "" },
    label && value / full > 0.019 * label.length + 0.03 && label);
  const isCut = parts => parts.reduce((sum, each) => sum + each.value, 0) > full * 1.001;
  return el("div", { class: "bars" }, rows.map(({ label, parts, figure }) => [
    el("div", {}, label),
    el("div", { class: isCut(parts) ? "bar cut" : "bar" }, parts.map(part)),
    el("div", { class: "number" }, figure),
  ]));
}

const tip = document.getElementById("tip");

function showTip(x, y, ...content) {
  tip.replaceChildren(...content);
  tip.hidden = false;
  const left = x + 16 + tip.offsetWidth < innerWidth ? x + 16 : x - 16 - tip.offsetWidth;
  tip.style.left = `${Math.max(0, left)}px`;
  tip.style.top = `${Math.max(0, Math.min(y + 12, innerHeight - tip.offsetHeight - 4))}px`;
}

function hideTip() {
  tip.hidden = true;
}
