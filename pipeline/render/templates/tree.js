"use strict";

function append(parent, name, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(name), properties));
}

/** Brings a drawn tree to life. Layout, colours, names and the first folds all come as data. */
class LiveTree {
  constructor(figure, data, onWord) {
    this.figure = figure;
    this.data = data;
    this.grid = figure.querySelector(".tree");
    this.slider = figure.querySelector("input");
    this.tip = document.getElementById("tip");
    const limbs = this.grid.querySelectorAll("i");
    this.leaves = (data.nodes.length + 1) / 2;
    this.nodes = data.nodes.map(([first, last, line, x, parent, folded], id) => {
      const row = document.getElementById(`${figure.dataset.tree}-${id}`);
      return { id, first, last, line, x, parent, foldedAtFirst: !!folded, limb: limbs[id], row };
    });
    this.bands = [...this.grid.querySelectorAll(".band")].map((element) => {
      const [fewest, most] = element.dataset.steps.split(" ").map(Number);
      return { element, fewest, most, node: this.nodes[element.dataset.node] };
    });
    for (const row of this.grid.querySelectorAll(".folded")) row.remove();
    this.inOrder = [...this.nodes].sort((a, b) => a.first - b.first || b.last - a.last);
    this.nodes.slice(0, this.leaves).forEach((node) => this.prepareLeaf(node, onWord));
    this.slider.addEventListener("input", () => this.cut());
    figure.querySelector("button").addEventListener("click", () => this.reset());
    figure.querySelector(".controls").hidden = false;
    this.current = this.nodes.at(-1); // The one node that the Tab key stops at.
    this.reset();
  }

  prepareLeaf(node, onWord) {
    if (!node.row.querySelector("a")) {
      const word = this.data.leaves[node.id];
      const shown = node.row.textContent;
      node.row.replaceChildren();
      append(node.row, "button", { textContent: shown, className: "word", onclick: () => onWord(word) });
    }
    this.prepareHandle(node, node.row.firstChild);
  }

  /** A branch gets its dot and its row when it first comes on show. */
  prepareBranch(node) {
    const style = `--line:${node.line};--x:${node.x}`;
    const label = this.data.labels[node.id - this.leaves];
    node.row = append(this.grid, "p", { style, textContent: label });
    const dot = append(this.grid, "button", { style });
    dot.setAttribute("aria-label", label);
    dot.onclick = node.row.onclick = () => {
      const before = dot.getBoundingClientRect().top;
      node.folded = !node.folded;
      this.show();
      scrollBy(0, dot.getBoundingClientRect().top - before); // So that it stays under the finger.
      this.focus(node, true);
    };
    this.prepareHandle(node, dot);
  }

  prepareHandle(node, handle) {
    node.handle = handle;
    handle.onkeydown = (event) => this.steer(node, event);
    handle.onfocus = handle.onmouseenter = () => this.showTip(node);
    handle.onblur = handle.onmouseleave = () => (this.tip.hidden = true);
  }

  reset() {
    this.slider.value = this.slider.defaultValue;
    for (const node of this.nodes) node.folded = node.foldedAtFirst;
    this.cut(false);
  }

  cut(unfold = true) {
    const step = this.slider.valueAsNumber;
    this.figure.querySelector("output").value = this.data.steps[step - 1];
    for (const node of this.nodes) node.band = null;
    for (const band of this.bands) {
      if (band.fewest > step || band.most < step) continue;
      band.node.band = band;
      if (unfold) this.open(band.node);
    }
    this.show();
  }

  open(node) {
    while ((node = this.nodes[node.parent])) node.folded = false;
  }

  show() {
    for (const node of this.inOrder) {
      const parent = this.nodes[node.parent];
      node.shown = !parent || (parent.shown && !parent.folded);
      node.colour = node.band?.element.classList[1] ?? parent?.colour ?? "alone";
      if (parent) {
        node.limb.hidden = !node.shown;
        node.limb.classList.replace(node.limb.classList[0], parent.colour);
      }
      if (node.shown && !node.handle) this.prepareBranch(node);
      if (!node.handle) continue;
      node.row.hidden = !node.shown || (node.id >= this.leaves && !node.folded);
      if (node.id < this.leaves) continue;
      node.handle.hidden = !node.shown;
      node.handle.className = `dot ${node.colour}`;
      node.row.className = `folded ${node.colour}`;
      node.handle.setAttribute("aria-expanded", !node.folded);
    }
    for (const band of this.bands) band.element.hidden = band.node.band !== band || !band.node.shown;
    if (!this.current.shown) this.current = this.nodes.at(-1);
    for (const node of this.nodes) if (node.handle) node.handle.tabIndex = node === this.current ? 0 : -1;
  }

  /** Opens whatever hides a leaf, and puts the keyboard on it. */
  reveal(leaf) {
    this.open(this.nodes[leaf]);
    this.show();
    this.focus(this.nodes[leaf]);
  }

  focus(node, preventScroll = false) {
    this.current.handle.tabIndex = -1;
    this.current = node;
    node.handle.tabIndex = 0;
    node.handle.focus({ preventScroll });
    this.showTip(node);
  }

  steer(node, event) {
    const shown = this.inOrder.filter((other) => other.shown);
    const place = shown.indexOf(node);
    const targets = {
      ArrowDown: shown[place + 1],
      ArrowUp: shown[place - 1],
      ArrowLeft: this.nodes[node.parent],
      ArrowRight: shown[place + 1]?.parent === node.id ? shown[place + 1] : node,
      Home: shown[0],
      End: shown.at(-1),
    };
    if (!(event.key in targets)) return;
    event.preventDefault();
    this.focus(targets[event.key] ?? node);
  }

  showTip(node) {
    const { tip } = this;
    const anchor = node.handle.getBoundingClientRect();
    const nearest = this.data.leaves[this.data.nearest[node.id]];
    tip.textContent = [nearest && `Nearest: ${nearest}`, this.data.words[node.id]].filter(Boolean).join(". ");
    tip.hidden = !tip.textContent || tip.textContent === node.handle.textContent;
    // On a phone it would cover the very rows that one is comparing.
    tip.style.cssText = innerWidth < 600 ? "position:fixed;inset:0 0 auto;max-width:none" : "left:0";
    if (innerWidth < 600) return;
    const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
    tip.style.left = `${Math.max(0, Math.min(anchor.left + 12, room))}px`;
    tip.style.top = `${anchor.bottom + scrollY + 4}px`;
  }
}
