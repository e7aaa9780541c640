
const MOST_RESULTS = 60;
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const data = JSON.parse(byId("data").textContent);
const trees = {};
for (const figure of all("figure[data-tree]")) {
  trees[figure.dataset.tree] = new LiveTree(figure, data[figure.dataset.tree], showUsers);
}

/** How many blogs use a word, and the heaviest as [name, count]. */
function usersOf(word) {
  const leaf = data.words?.leaves.indexOf(word) ?? -1;
  if (leaf >= 0 && data.words.usage) {
    const { blogs, totals, heaviest } = data.words.usage;
    return [totals[leaf], heaviest[leaf].map(([blog, count]) => [blogs[blog], count])];
  }
  const [total, ...pairs] = (data.vocabulary?.users[data.vocabulary.words.indexOf(word)] ?? "0").split(" ");
  return [Number(total), pairs.map((pair) => pair.split(":")).map(([blog, count]) => [data.blogs.leaves[blog], count])];
}

function showUsers(word) {
  const [panel, opener] = [byId("users"), document.activeElement];
  const [total, heaviest] = usersOf(word);
  const close = () => {
    panel.hidden = true;
    opener.focus({ preventScroll: true });
  };
  panel.replaceChildren();
  append(panel, "button", { textContent: "Close", onclick: close });
  append(panel, "h3", { textContent: `“${word}” is used by ${counted(total, "blog")}` });
  const leaf = data.words?.leaves.indexOf(word) ?? -1;
  if (leaf >= 0 && !opener.closest(".tree")) append(panel, "a", { href: `#words-${leaf}`, textContent: "Show in the word tree" });
  const list = append(panel, "ol");
  for (const [name, count] of heaviest) {
    const [line, blog] = [append(list, "li"), data.blogs?.leaves.indexOf(name) ?? -1];
    append(line, "a", { textContent: name, dir: "auto", ...(blog >= 0 && { href: `#blogs-${blog}` }) });
    append(line, "small", { textContent: ` ${counted(Number(count), "time")}` });
  }
  if (total > heaviest.length) append(panel, "small", { textContent: `and ${counted(total - heaviest.length, "more blog")}` });
  panel.onkeydown = (event) => event.key === "Escape" && close();
  panel.hidden = false;
  panel.focus({ preventScroll: true });
}

for (const term of all(".bars dt")) {
  const word = term.textContent;
  term.replaceChildren();
  append(term, "button", { textContent: word, className: "word", onclick: () => showUsers(word) });
}

/** Unfolds whatever hides a place on the page, and puts the keyboard there. */
function reveal(id) {
  const [, tree, leaf] = id.match(/^(blogs|words)-(\d+)$/) ?? [];
  const target = byId(id);
  if (!target) return;
  for (let fold = target; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  if (tree) return trees[tree].reveal(Number(leaf));
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}
addEventListener("click", ({ target }) => {
  const link = target.closest('a[href^="#"]');
  if (link) setTimeout(() => reveal(link.hash.slice(1))); // After the browser's own jump.
});
if (innerWidth < 600) for (const fold of all("details.long")) fold.open = fold.offsetHeight < 1800;
addEventListener("beforeprint", () => all("details.long").forEach((fold) => (fold.open = true)));
for (const table of all(".heat table")) {
  table.onpointerover = ({ target }) => {
    const word = table.rows[0].cells[target.cellIndex]?.textContent;
    const shade = target.className.match(/^s(\d)/)?.[1] ?? 0;
    if (!word || target.tagName !== "TD" || target.colSpan > 1) return;
    target.title = `${target.parentElement.cells[0].textContent}, “${word}”: ${shade ? `${shade} of 9` : "not used"}`;
  };
}
if (location.hash) reveal(location.hash.slice(1));

/** Every post of the eight weeks, which the page holds compressed. */
async function readPosts(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const [titles = [], links, blogs, dates, subjects, words] = await new Response(text).json();
  const day = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short" });
  return titles.map((name, n) => ({
    kind: "Post",
    name,
    href: links[n],
    more: `${blogs[n]} ${subjects[n]} ${words[n]}`,
    get note() {
      return [blogs[n], day.format(new Date(dates[n])), subjects[n]].filter(Boolean).join(" · ");
    },
  }));
}

function searchable() {
  const cards = (selector, kind) => all(selector).map((card) => ({
    kind,
    name: card.querySelector("h3").firstChild.textContent.trim(),
    more: all("dt, h3 small", card).map((term) => term.textContent).join(" "),
    note: card.querySelector(":scope > p").textContent,
    href: `#${card.id}`,
  }));
  const groups = [...cards(".subject:not(.rest)", "Subject"), ...cards(".group", "Group")];
  const blogs = (data.blogs?.leaves ?? []).map((name, leaf) => {
    const group = byId(byId(`blogs-${leaf}`).firstChild.hash.slice(1));
    return { kind: "Blog", name, note: group.querySelector("h3").firstChild.textContent, href: `#blogs-${leaf}` };
  });
  const stories = all(".story").map((story) => ({
    kind: "Story",
    name: story.querySelector("h3").textContent,
    more: `${story.dataset.words} ${story.querySelector(":scope > .excerpt, :scope > details > .excerpt")?.textContent ?? ""}`,
    note: story.querySelector(".facts").textContent,
    href: `#${story.id}`,
  }));
  const words = [...new Set([...(data.words?.leaves ?? []), ...(data.vocabulary?.words ?? [])])];
  const posts = new Map(storedPosts.map((post) => [post.href || post.name, post]));
  for (const line of all(".posts li")) {
    const name = line.firstChild.textContent;
    const [href, note] = [line.firstChild.getAttribute("href"), line.querySelector("small").textContent];
    if (!posts.has(href || name)) posts.set(href || name, { kind: "Post", name, more: note, note, href });
  }
  return [...groups, ...blogs, ...stories, ...words.map((name) => ({ kind: "Word", name })), ...posts.values()];
}

function showResult(list, { kind, name, note, href }) {
  const line = append(list, "li");
  append(line, "small", { textContent: kind });
  const body = append(line, "div", { dir: "auto" });
  if (kind === "Word") {
    const [total, heaviest] = usersOf(name);
    append(body, "button", { textContent: name, className: "word", onclick: () => showUsers(name) });
    note = `Used by ${counted(total, "blog")}, most by ${heaviest.slice(0, 4).map(([blog]) => blog).join(", ")}`;
  } else append(body, "a", { textContent: name, ...(href && { href }) });
  append(body, "small", { textContent: note });
}

const [search, results] = [byId("search"), byId("results")];
let [finder, storedPosts] = [undefined, []];
async function addPosts(packed) {
  const posts = await readPosts(packed);
  [finder, storedPosts] = [undefined, storedPosts.concat(posts)];
  if (search.value) search.oninput();
}
if (byId("posts")?.content.textContent) addPosts(byId("posts").content.textContent);
if (byId("posts")?.hasAttribute("data-older")) {
  search.addEventListener("focus", () => append(document.body, "script", { src: "older-posts.js" }), { once: true });
}
search.hidden = false;
search.oninput = () => {
  finder ??= new Finder(searchable());
  const [found, list] = [finder.find(search.value), results.querySelector("ol")];
  results.hidden = !search.value.trim();
  byId("found").textContent = found.length ? `${counted(found.length, "result")}.` : "Nothing found on this page.";
  list.replaceChildren();
  const showFrom = (start) => {
    const end = start + MOST_RESULTS;
    for (const entry of found.slice(start, end)) showResult(list, entry);
    if (end >= found.length) return;
    const more = append(list, "button", { textContent: `and ${(found.length - end).toLocaleString("en")} more`, className: "word" });
    more.onclick = () => {
      more.remove();
      showFrom(end);
      list.children[end].querySelector("a, button").focus();
    };
  };
  showFrom(0);
};
search.onkeydown = results.onkeydown = (event) => {
  const stops = [search, ...all("a[href], button", results)];
  const step = { ArrowDown: 1, ArrowUp: -1, Enter: event.target === search ? 1 : 0 }[event.key];
  if (event.key === "Escape") {
    search.value = "";
    search.oninput();
    search.focus();
  } else if (step && !event.isComposing) {
    event.preventDefault();
    stops[stops.indexOf(event.target) + step]?.focus();
  }
};
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.focus();
});
