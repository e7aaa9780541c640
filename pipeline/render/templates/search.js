
/** The words of a text, blind to case, accents and apostrophes. */
function wordsOf(text) {
  const plain = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f'’ʼ]/g, "").replaceAll("ß", "ss");
  return plain.normalize("NFC").match(/[\p{L}\p{M}\p{N}]+[+#]*/gu) ?? [];
}

/** Not always a word, but the same for a singular and its plural. */
function stem(word) {
  return word.length < 4 ? word : word.replace(/([^s])s$/, "$1").replace(/(ie|y)$/, "i").replace(/(s|x|z|ch|sh|o)e$/, "$1");
}

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/** Entries are {name, more}: what a thing is called, and other text that finds it. */
class Finder {
  constructor(entries) {
    this.entries = entries.map((entry) => {
      const name = wordsOf(entry.name);
      const all = [...name, ...wordsOf(entry.more ?? "")];
      return { entry, exact: name.join(" "), stems: ` ${name.map(stem).join(" ")} `, all: ` ${all.join(" ")} ${all.map(stem).join(" ")} ` };
    });
  }

  /** The best matches first, and otherwise in the order of the entries. */
  find(text) {
    const words = wordsOf(text);
    if (!words.length) return [];
    const stems = words.map(stem);
    const [exact, phrase] = [words.join(" "), ` ${stems.join(" ")} `];
    const starts = words.map((word) => (UNSPACED.test(word) ? word : ` ${word}`));
    const tests = [
      (one) => one.exact === exact,
      (one) => one.stems === phrase,
      (one) => one.stems.includes(phrase),
      (one) => stems.every((word) => one.all.includes(` ${word} `)),
      (one) => starts.every((start, n) => one.all.includes(start) || one.all.includes(` ${stems[n]} `)),
    ];
    const ranks = tests.map(() => []);
    for (const one of this.entries) ranks[tests.findIndex((test) => test(one))]?.push(one.entry);
    return ranks.flat();
  }
}
