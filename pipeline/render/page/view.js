
const ROW = 22;
const AXIS = 40;
const NARROW = 700; // Below this width a group's name goes above its rows, not beside them.
const ruler = document.createElement("canvas").getContext("2d");

function svgElement(parent, name, attributes, text) {
  const element = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  if (text !== undefined) element.textContent = text;
  return parent.appendChild(element);
}

function fitted(text, room, weight) {
  ruler.font = `${weight} 13px ${getComputedStyle(document.body).fontFamily}`;
  let letters = [...text.slice(0, 200)];
  let shown = text;
  for (let width; (width = ruler.measureText(shown).width) > room && letters.length > 1; ) {
    letters = letters.slice(0, Math.max(1, Math.floor((letters.length * room) / width) - 1));
    shown = `${letters.join("").trimEnd()}…`;
  }
  return shown;
}

/** Draws a saved tree to the width of its place on the page. */
class TreeView {
  constructor(tree, svg) {
    this.tree = tree;
    this.svg = svg;
    this.matches = new Set();
    this.current = tree.root; // The one node that the Tab key stops at.
    svg.classList.add("live");
    svg.setAttribute("role", "group");
    svg.removeAttribute("font-family");
  }

  draw(width = this.svg.parentElement.clientWidth) {
    const { tree, svg } = this;
    this.width = Math.max(width, 280);
    this.isNarrow = this.width < NARROW;
    this.edge = Math.round(this.width * (this.isNarrow ? 0.36 : 0.42));
    const nameShare = tree.kind === "word" ? 0.36 : 0.27;
    this.labelEnd = this.isNarrow ? this.width : Math.round(this.width * (1 - nameShare));
    this.nodes = tree.visible();
    if (!this.nodes.includes(this.current)) this.current = tree.root;
    const { y, stretches, bottom } = this.arrange();
    this.y = y;
    svg.replaceChildren();
    svg.setAttribute("width", this.width);
    svg.setAttribute("height", bottom + 4);
    svg.setAttribute("viewBox", `0 0 ${this.width} ${bottom + 4}`);
    this.drawAxis(bottom);
    for (const stretch of stretches) if (stretch.group) this.drawGroup(stretch);
    for (const node of this.nodes) if (!tree.isRow(node)) this.drawLimbs(node);
    for (const node of this.nodes) this.drawNode(node);
  }

  arrange() {
    const { tree } = this;
    const y = new Map();
    const stretches = [];
    let bottom = AXIS;
    for (const node of this.nodes.filter((node) => tree.isRow(node))) {
      const group = tree.owner[node];
      if (!stretches.length || stretches.at(-1).group !== group) {
        stretches.push({ group, top: (bottom += 3) });
        if (group && this.isNarrow) bottom += ROW;
      }
      y.set(node, bottom + ROW / 2);
      stretches.at(-1).bottom = bottom += ROW;
    }
    for (const node of this.nodes.filter((node) => !tree.isRow(node)).reverse()) {
      const [a, b] = tree.children(node);
      y.set(node, (y.get(a) + y.get(b)) / 2);
    }
    return { y, stretches, bottom };
  }

  x(height) {
    return this.edge - ((this.edge - 12) * height) / this.tree.tallest;
  }

  colour(node) {
    return `color: var(--${this.tree.owner[node]?.colour ?? "alone"})`;
  }

  drawAxis(bottom) {
    const { svg, tree } = this;
    svgElement(svg, "text", { class: "axis", x: 2, y: 13 }, "← less alike");
    const right = { class: "axis", x: Math.max(this.edge, 160), y: 13, "text-anchor": "end" };
    svgElement(svg, "text", right, "more alike →");
    const rough = tree.tallest / (this.isNarrow ? 3 : 6);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => size >= rough);
    for (let value = 0; value <= tree.tallest; value += step) {
      const x = this.x(value);
      const label = value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
      svgElement(svg, "path", { d: `M${x} ${AXIS - 3}V${bottom}`, stroke: "var(--grid)" });
      svgElement(svg, "text", { class: "axis", x, y: AXIS - 8, "text-anchor": "middle" }, label);
    }
  }

  drawGroup({ group, top, bottom }) {
    const holder = svgElement(this.svg, "g", { class: "tree-group", style: this.colour(group.node) });
    const height = bottom - top;
    const start = this.edge + 6;
    const x = this.isNarrow ? start : this.labelEnd;
    svgElement(holder, "rect", { class: "band", x: start, y: top, width: this.width - start, height });
    svgElement(holder, "rect", { x, y: top, width: 4, height, fill: "currentColor" });
    const name = fitted(group.name, this.width - x - 14, "bold");
    svgElement(holder, "text", { class: "name", x: x + 10, y: top + 15.5 }, name);
    if (!this.isNarrow && height > ROW) {
      const size = counted(group.size, this.tree.kind);
      svgElement(holder, "text", { class: "axis", x: x + 10, y: top + 33 }, size);
    }
  }

  drawLimbs(node) {
    const { tree, y } = this;
    const [a, b] = tree.children(node);
    const [xa, xb, x] = [a, b, node].map((end) => this.x(tree.height(end)));
    svgElement(this.svg, "path", {
      class: "limb",
      d: `M${xa} ${y.get(a)}H${x}V${y.get(b)}H${xb}`,
      style: this.colour(node),
      "stroke-width": tree.owner[node] ? 2 : 1,
    });
  }

  drawNode(node) {
    const { tree } = this;
    const isLeaf = node < tree.leaves;
    const [x, y] = [this.x(tree.height(node)), this.y.get(node)];
    const holder = svgElement(this.svg, "g", {
      class: `${isLeaf ? "leaf" : "branch"}${this.matches.has(node) ? " match" : ""}`,
      style: this.colour(node),
      role: isLeaf && !tree.usage ? "img" : "button",
      tabindex: node === this.current ? 0 : -1,
      "data-node": node,
      "aria-label": tree.describe(node, 5),
    });
    if (!isLeaf) holder.setAttribute("aria-expanded", !tree.folded.has(node));
    if (tree.isRow(node)) {
      const left = this.edge + 11;
      const width = this.labelEnd - left - 4;
      svgElement(holder, "rect", { class: "plate", x: left, y: y - 10, width, height: 20, rx: 3 });
      const label = isLeaf ? tree.labels[node] : tree.describe(node, 2);
      const style = { x: left + 5, y: y + 4.5, "font-style": isLeaf ? "normal" : "italic" };
      svgElement(holder, "text", style, fitted(label, width - 8, "normal"));
    }
    if (isLeaf) return;
    if (tree.folded.has(node)) {
      const d = `M${x} ${y}L${this.edge} ${y - 8}v16z`;
      svgElement(holder, "path", { d, fill: "currentColor", opacity: 0.6 });
    }
    svgElement(holder, "circle", { class: "plate", cx: x, cy: y, r: 8 });
    svgElement(holder, "circle", { class: "dot", cx: x, cy: y, r: 3 });
  }

  element(node) {
    return this.svg.querySelector(`[data-node="${node}"]`);
  }

  focus(node) {
    this.element(this.current)?.setAttribute("tabindex", -1);
    this.current = node;
    this.element(node).setAttribute("tabindex", 0);
    this.element(node).focus();
  }
}
