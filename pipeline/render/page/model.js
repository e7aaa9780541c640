"use strict";

function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** A saved tree, and how the reader has cut and folded it. Nothing is clustered here. */
class SavedTree {
  constructor(data) {
    Object.assign(this, data);
    this.leaves = this.labels.length;
    this.root = 2 * this.leaves - 2;
    this.parent = [];
    this.size = this.labels.map(() => 1);
    this.first = []; // For each node, the place of its first leaf in the order.
    this.saved = []; // For each node, the saved group that holds all of it.
    this.order.forEach((leaf, place) => (this.first[leaf] = place));
    for (const group of this.groups) for (const leaf of group.members) this.saved[leaf] = group;
    const between = [];
    const within = [];
    this.merges.forEach(([a, b], index) => {
      const node = this.leaves + index;
      this.parent[a] = this.parent[b] = node;
      this.size[node] = this.size[a] + this.size[b];
      this.first[node] = Math.min(this.first[a], this.first[b]);
      this.saved[node] = this.saved[a] === this.saved[b] ? this.saved[a] : undefined;
      (this.saved[node] ? within : between).push(node);
    });
    // Undoing the merges in this order passes through exactly the saved groups.
    this.splits = [...between.reverse(), ...within.reverse()];
    this.tallest = this.merges.reduce((most, merge) => Math.max(most, merge[2]), 0) || 1;
    this.reset();
  }

  reset() {
    this.folded = new Set();
    if (this.leaves > this.mostLeaves) {
      const inner = this.merges.map((_, index) => this.leaves + index);
      const bulk = (node) => this.size[node] * this.height(node);
      inner.sort((a, b) => !this.saved[b] - !this.saved[a] || bulk(b) - bulk(a) || b - a);
      this.folded = new Set(inner.slice(this.rowsWhenFolded - 1));
    }
    this.cut(this.groups.length);
  }

  children(node) {
    const [a, b] = this.merges[node - this.leaves];
    return this.first[a] < this.first[b] ? [a, b] : [b, a];
  }

  height(node) {
    return node < this.leaves ? 0 : this.merges[node - this.leaves][2];
  }

  describe(node, wordCount) {
    const words = (this.words[node] || "").split(", ").slice(0, wordCount).join(", ");
    const what = node < this.leaves ? this.labels[node] : counted(this.size[node], this.kind);
    return words && words !== what ? `${what}: ${words}` : what;
  }

  /** Sets `owner`: for each node, the group that it is in when there are `count` groups. */
  cut(count) {
    const undone = new Set(this.splits.slice(0, count - 1));
    const groups = [];
    this.owner = [];
    for (let node = this.root; node >= 0; node--) {
      if (undone.has(node)) {
        this.folded.delete(node);
      } else {
        this.owner[node] = this.owner[this.parent[node]];
        if (!this.owner[node]) groups.push((this.owner[node] = { node, size: this.size[node] }));
      }
    }
    // The largest heir of a saved group keeps its colour; the others take unused ones first.
    const taken = new Set();
    let spare = Math.max(...this.groups.map((group) => group.id));
    for (const group of groups.sort((a, b) => b.size - a.size)) {
      const saved = this.largestSavedGroup(group.node);
      const isSaved = this.saved[group.node] && saved.members.length === group.size;
      const words = (this.words[group.node] || "").split(", ").slice(0, 3).join(", ");
      group.name = isSaved ? saved.name : words || counted(group.size, this.kind);
      const id = taken.has(saved) ? ++spare : saved.id;
      group.colour = group.size === 1 ? "alone" : `g${(id - 1) % this.colours}`;
      taken.add(saved);
    }
  }

  largestSavedGroup(node) {
    while (!this.saved[node]) {
      const [a, b] = this.children(node);
      node = this.size[a] >= this.size[b] ? a : b;
    }
    return this.saved[node];
  }

  reveal(leaf) {
    for (let node = leaf; node !== undefined; node = this.parent[node]) this.folded.delete(node);
  }

  /** The nodes on show, each before its children. */
  visible() {
    const nodes = [];
    const waiting = [this.root];
    while (waiting.length) {
      const node = waiting.pop();
      nodes.push(node);
      if (!this.isRow(node)) waiting.push(...this.children(node).reverse());
    }
    return nodes;
  }

  isRow(node) {
    return node < this.leaves || this.folded.has(node);
  }
}
