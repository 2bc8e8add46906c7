// The winning family over message size and block size, and the winning algorithm over size and ranks.

const MAP = { cell: 17, left: 58, bottom: 36 };

function familyMap({ ends, cells }) {
  const powers = field => cells.map(cell => Math.log2(cell[field]));
  const [firstSize, lastSize] = [Math.min(...powers(0)), Math.max(...powers(0))];
  const [firstBlock, lastBlock] = [Math.min(...powers(1)), Math.max(...powers(1))];
  const x = power => MAP.left + (power - firstSize) * MAP.cell;
  const y = power => (lastBlock - power) * MAP.cell;
  const [width, height] = [x(lastSize + 1), y(firstBlock - 1)];
  const every = (step, first, last) => [...Array(last + 1).keys()].filter(power => power >= first && power % step === 0);
  const title = ends.length > 1 ? "Strided at both ends" : `Strided at the ${ends[0]}`;
  const square = ([bytes, block, protocol, family, nanos]) => {
    const describe = event => showTip(event.clientX, event.clientY, strong(protocol ?? "no protocol"),
      el("div", {}, `${size(bytes)} in blocks of ${size(block)}`, protocol && `: ${time(nanos)}`));
    return svg("rect", {
      x: x(Math.log2(bytes)), y: y(Math.log2(block)), width: MAP.cell - 1, height: MAP.cell - 1, rx: 1.5,
      fill: familyColour(family), onmousemove: describe, onmouseleave: hideTip,
    });
  };
  return el("div", {}, el("h3", {}, title),
    svg("svg", { class: "map", role: "img", "aria-label": title, viewBox: `0 -6 ${width + 12} ${height + MAP.bottom + 6}` },
      cells.map(square),
      every(2, firstBlock, lastBlock).map(power =>
        svg("text", { x: MAP.left - 5, y: y(power) + 12, "text-anchor": "end" }, size(2 ** power))),
      every(4, firstSize, lastSize).map(power =>
        svg("text", { x: x(power) + 8, y: height + 13, "text-anchor": "middle" }, size(2 ** power))),
      svg("text", { x: (MAP.left + width) / 2, y: height + 29, "text-anchor": "middle" }, "message size"),
      svg("text", { transform: `translate(9 ${height / 2}) rotate(-90)`, "text-anchor": "middle" }, "block size")));
}

const FAMILY_IDEAS = {
  inject: "inline, in the work request", zcopy: "the NIC works on user memory", iov: "the NIC walks a list",
  pack: "through bounce buffers", emulation: "built from other primitives", am: "a handler at the target", local: "no network",
};

function mapSection({ op, view }) {
  const families = new Set(view.maps.flatMap(map => map.cells.map(cell => cell[3])));
  return section("map", `Strided ${op.kind}: which family wins`,
    faint("The stride is twice the block. Point at a square for its protocol and time."),
    el("div", { class: "columns thirds" }, view.maps.map(familyMap)),
    legend([...families].map(family =>
      el("span", {}, mark("", familyColour(family)), family ? [family, aside(FAMILY_IDEAS[family])] : "no protocol"))));
}

function ranksSection({ op, view, colours }) {
  const distinct = field => [...new Set(view.ranks.map(cell => cell[field]))];
  const cell = (bytes, ranks) => {
    const [, , algorithm, nanos] = view.ranks.find(each => each[0] === bytes && each[1] === ranks) ?? [];
    return algorithm && [mark("", colours.get(algorithm)), algorithm, el("div", { class: "faint" }, time(nanos))];
  };
  return section("ranks", `${op.kind}: which algorithm wins, by size and ranks`,
    table([["ranks", "number"], ...distinct(0).map(bytes => [size(bytes), "whole"])],
      distinct(1).map(ranks => [ranks, ...distinct(0).map(bytes => cell(bytes, ranks))])));
}
