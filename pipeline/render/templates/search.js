
const PLAIN = { ß: "ss", ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", æ: "ae", œ: "oe", þ: "th", ς: "σ" };
const IGNORED = /(?!(?<=и)\u0306)[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670'’ʼ\xad\u200b-\u200f\u2060]/g;

/** The words of a text, folded as `search` folds them. With `joined`, Wi-Fi is one word. */
function wordsOf(text, joined = false) {
  const plain = text.normalize("NFKD").toLowerCase().replace(IGNORED, "").replace(/[ßłøđðħıæœþς]/g, (letter) => PLAIN[letter]);
  return (joined ? plain.replace(/[-‐‑.]/g, "") : plain).normalize("NFC").match(/[\p{L}\p{M}\p{N}]+[+#]*/gu) ?? [];
}

/** Not always a word, but the same for a singular and its plural. */
function stem(word) {
  return word.length < 4 || word === "news" ? word : word.replace(/([^s])s$/, "$1").replace(/(ie|y)$/, "i").replace(/(s|x|z|ch|sh|o)e$/, "$1");
}

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/** Entries are {name, more}: what a thing is called, and other text that finds it. */
class Finder {
  constructor(entries) {
    this.entries = entries.map((entry) => {
      const name = wordsOf(entry.name);
      const whole = `${entry.name} ${entry.more ?? ""}`;
      const all = [...wordsOf(whole), ...wordsOf(whole.match(/[^-\s‐‑.]+[-‐‑.]\S+/g)?.join(" ") ?? "", true)];
      return { entry, exact: name.join(" "), stems: ` ${name.map(stem).join(" ")} `, all: ` ${all.join(" ")} ${all.map(stem).join(" ")} ` };
    });
  }

  /** The best matches first, and otherwise in the order of the entries. */
  find(text) {
    const words = wordsOf(text);
    if (!words.length) return [];
    const stems = words.map(stem);
    const [exact, phrase] = [words.join(" "), ` ${stems.join(" ")} `];
    const joined = wordsOf(text, true).map(stem);
    const starts = words.map((word) => (UNSPACED.test(word) ? word : ` ${word}`));
    const tests = [
      (one) => one.exact === exact,
      (one) => one.stems === phrase,
      (one) => one.stems.includes(phrase),
      (one) => stems.every((word) => one.all.includes(` ${word} `)),
      (one) => joined.every((word) => one.all.includes(` ${word} `)),
      (one) => starts.every((start, n) => one.all.includes(start) || one.all.includes(` ${stems[n]} `)),
    ];
    const ranks = tests.map(() => []);
    for (const one of this.entries) ranks[tests.findIndex((test) => test(one))]?.push(one.entry);
    return ranks.flat();
  }
}
