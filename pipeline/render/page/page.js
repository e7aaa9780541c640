
const MOST_REVEALED = 50;
const PRINT_WIDTH = 720;
const [tip, users, search, found] = ["tip", "users", "search", "found"].map((id) =>
  document.getElementById(id),
);
const savedTrees = JSON.parse(document.getElementById("trees").textContent);
const views = [...document.querySelectorAll("figure[data-tree]")].map(bringToLife);

function append(parent, name, text) {
  return parent.appendChild(Object.assign(document.createElement(name), { textContent: text }));
}

function bringToLife(figure) {
  const tree = new SavedTree(savedTrees[figure.dataset.tree]);
  const view = new TreeView(tree, figure.querySelector("svg"));
  const slider = figure.querySelector("input");
  const refresh = () => {
    figure.querySelector("output").value = slider.value;
    view.draw();
  };
  slider.addEventListener("input", () => {
    tree.cut(slider.valueAsNumber);
    refresh();
  });
  figure.querySelector("button").addEventListener("click", () => {
    slider.value = slider.defaultValue;
    tree.reset();
    refresh();
  });
  const onNode = (type, act) =>
    view.svg.addEventListener(type, (event) => {
      const holder = event.target.closest("[data-node]");
      if (holder) act(view, Number(holder.dataset.node), event);
    });
  onNode("click", choose);
  onNode("keydown", steer);
  onNode("pointerover", showTip);
  onNode("pointerout", () => (tip.hidden = true));
  // On the figure, because a focus listener would make the whole SVG a stop for the Tab key.
  figure.addEventListener("focusin", ({ target }) => {
    if (target.dataset.node) showTip(view, Number(target.dataset.node));
  });
  figure.addEventListener("focusout", () => (tip.hidden = true));
  figure.querySelector(".controls").hidden = false;
  view.draw();
  return view;
}

function choose(view, node) {
  const { tree } = view;
  if (node < tree.leaves) {
    if (tree.usage) showUsers(tree, node);
  } else {
    if (!tree.folded.delete(node)) tree.folded.add(node);
    view.draw();
  }
  view.focus(node);
}

function steer(view, node, event) {
  const { tree, nodes } = view;
  const place = nodes.indexOf(node);
  const target = {
    ArrowDown: nodes[place + 1],
    ArrowUp: nodes[place - 1],
    ArrowLeft: tree.parent[node],
    ArrowRight: tree.isRow(node) ? node : nodes[place + 1],
    Home: nodes[0],
    End: nodes.at(-1),
  };
  if (event.key === "Enter" || event.key === " ") choose(view, node);
  else if (event.key in target) view.focus(target[event.key] ?? node);
  else return;
  event.preventDefault();
}

function showTip(view, node) {
  const anchor = view.element(node).querySelector(".plate").getBoundingClientRect();
  tip.textContent = view.tree.describe(node, 5);
  tip.style.left = 0;
  tip.hidden = tip.textContent === view.element(node).textContent; // It would only repeat.
  const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
  tip.style.left = `${Math.max(0, Math.min(anchor.left + 12, room))}px`;
  tip.style.top = `${anchor.bottom + scrollY + 4}px`;
}

function showUsers(tree, leaf) {
  const { blogs, totals, heaviest } = tree.usage;
  users.replaceChildren();
  append(users, "button", "Close").addEventListener("click", () => (users.hidden = true));
  append(users, "h3", `“${tree.labels[leaf]}” is used by ${counted(totals[leaf], "blog")}`);
  const list = append(users, "ol", "");
  for (const [blog, count] of heaviest[leaf]) {
    const item = append(list, "li", "");
    append(item, "bdi", blogs[blog]);
    append(item, "span", ` ${counted(count, "time")}`).className = "note";
  }
  const unlisted = totals[leaf] - heaviest[leaf].length;
  if (unlisted) append(users, "p", `and ${counted(unlisted, "other")}`);
  users.hidden = false;
}

function plain(text) {
  return text.normalize("NFD").replace(/\p{Diacritic}/gu, "").toLowerCase();
}

let nextMatch = 0;

function find() {
  const query = plain(search.value.trim());
  const tallies = [];
  for (const view of views) {
    const { tree } = view;
    const leaves = query ? tree.order.filter((leaf) => plain(tree.labels[leaf]).includes(query)) : [];
    view.matches = new Set(leaves);
    for (const leaf of leaves.slice(0, MOST_REVEALED)) tree.reveal(leaf);
    if (leaves.length) tallies.push(counted(leaves.length, tree.kind));
    view.draw();
  }
  found.textContent = tallies.length ? `Found ${tallies.join(" and ")}.` : query && "Nothing found.";
  nextMatch = 0;
  goToNextMatch();
}

function goToNextMatch() {
  const matches = document.querySelectorAll(".live .match");
  matches[nextMatch++ % matches.length]?.scrollIntoView({ block: "center" });
}

function linkWordBars() {
  const tree = views.find((view) => view.tree.usage)?.tree;
  for (const term of tree ? document.querySelectorAll(".bars dt") : []) {
    const leaf = tree.labels.indexOf(term.textContent);
    if (leaf < 0) continue;
    term.replaceChildren();
    append(term, "button", tree.labels[leaf]).addEventListener("click", () => showUsers(tree, leaf));
  }
}

search.addEventListener("input", find);
search.addEventListener("keydown", ({ key }) => key === "Enter" && goToNextMatch());
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") tip.hidden = users.hidden = true;
});
addEventListener("resize", () => {
  tip.hidden = true;
  for (const view of views) if (view.width !== view.svg.parentElement.clientWidth) view.draw();
});
addEventListener("beforeprint", () => views.forEach((view) => view.draw(PRINT_WIDTH)));
addEventListener("afterprint", () => views.forEach((view) => view.draw()));
document.getElementById("finder").hidden = !views.length;
linkWordBars();
