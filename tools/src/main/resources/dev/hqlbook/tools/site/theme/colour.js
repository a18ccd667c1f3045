// Colours the comments, strings, numbers and keywords of common languages. HQL and JSON come coloured.
(() => {
  const words = (list, flags = "") => new RegExp(`(?<![\\w.$-])(?:${list.split(" ").join("|")})(?![\\w-])`, flags);
  const either = (...patterns) => new RegExp(patterns.map((pattern) => pattern.source).join("|"));

  const hash = /(?<!\S)#.*/;
  const blockComment = /\/\*[^]*?(?:\*\/|(?![^]))/;
  const slashes = either(/\/\/.*/, blockComment);
  const double = /"(?:[^"\\\n]|\\[^])*"/;
  const single = /(?<!\w)'(?:[^'\\\n]|\\.)*'/;
  const character = /'(?:[^'\\\n]|\\[^'\n]+|\\')'/;
  const triple = /"""[^]*?"""|'{3}[^]*?'{3}/;
  const backquoted = /`[^`]*`/;
  const number = /(?<![\w.])\d\w*(?:\.\d\w*)*/;
  const type = /\b[A-Z]\w*[a-z]\w*/;
  const likeC = (keywords, string) => ({
    comment: slashes, string, number, type,
    keyword: words(`break const continue else false for if return true ${keywords}`),
  });

  // Each language by the names that fences give it. Its rules are named after the classes of content.css.
  const LANGUAGES = {
    "sh bash shell zsh": {
      comment: hash, string: either(double, /(?<!\\)'[^']*'/), type: /\$(?:\w+|\{[^}\n]*\})/,
      keyword: words("case do done elif else esac export fi for function if in local return then until while"),
    },
    "console shell-session": {comment: /^#.*/, keyword: /^\$(?= )/},
    "python py": {
      comment: /#.*/, string: either(triple, double, /'(?:[^'\\\n]|\\.)*'/), number, type,
      keyword: words("False None True and as assert async await break class continue def del elif else except finally for from global if import in is lambda not or pass raise return try while with yield"),
    },
    "javascript js jsx typescript ts tsx": likeC(
      "async await case catch class default enum export extends finally from function import in instanceof interface let new null of switch this throw try type typeof undefined var while yield",
      either(double, single, backquoted)),
    "java kotlin kt csharp cs": likeC(
      "abstract boolean case catch class default double enum extends final finally fun implements import instanceof int interface long namespace new null override package private protected public record static switch this throw throws try using val var void when while",
      either(triple, double, character)),
    "c h cpp c++": likeC(
      "auto bool case char class default define do double enum extern float include int long namespace nullptr sizeof static struct switch template typedef union unsigned using void while",
      either(double, character)),
    "rust rs": likeC(
      "as async await crate dyn enum extern fn impl in let loop match mod move mut pub ref self static struct super trait type unsafe use where while",
      either(double, character)),
    "go golang": likeC(
      "case chan default defer func go import interface map nil package range select struct switch type var",
      either(double, character, backquoted)),
    "ruby rb": {
      comment: hash, string: either(double, single), number, type,
      keyword: words("begin case class def do else elsif end ensure false if module nil require rescue return self true unless when while yield"),
    },
    "sql": {
      comment: either(/--.*/, blockComment), string: /'[^']*'/, number,
      keyword: words("all and as asc between by case create delete desc distinct drop else end from group having in inner insert into is join left like limit not null on or order outer over partition right select set table then union update values when where with", "i"),
    },
    "toml ini": {
      comment: hash, string: either(triple, double, single), type: /^\[.*\]/, builtin: /^[ \t]*[\w.-]+(?= *=)/,
      number, keyword: words("true false"),
    },
    "yaml yml": {
      comment: hash, string: either(double, single), builtin: /(?<![^\s{,])[\w.-]+(?=:(?!\S))/,
      number, keyword: words("true false null"),
    },
    "html xml svg": {comment: /<!--[^]*?(?:-->|(?![^]))/, keyword: /<\/?[\w:.-]+|\/?>/, string: /(?<==)(?:"[^"]*"|'[^']*')/},
    "css": {comment: blockComment, string: either(double, single), builtin: /(?<![\w-])[\w-]+(?=: )/, keyword: /@[\w-]+/, number},
    "diff patch": {type: /^(?:@@|\+\+\+ |--- ).*/, added: /^\+.*/, removed: /^-.*/},
  };

  // One pattern for each name, with a named group for each class.
  const patterns = new Map(Object.entries(LANGUAGES).flatMap(([names, rules]) => {
    const groups = Object.entries(rules).map(([style, rule]) => `(?<${style}>${rule.source})`);
    const pattern = new RegExp(groups.join("|"), `gm${rules.keyword?.flags ?? ""}`);
    return names.split(" ").map((name) => [name, pattern]);
  }));

  for (const code of document.querySelectorAll("code[data-language]")) {
    const pattern = patterns.get(code.dataset.language.toLowerCase());
    if (!pattern) continue;
    const text = code.textContent;
    const coloured = new DocumentFragment();
    let copied = 0;
    for (const {0: token, index, groups} of text.matchAll(pattern)) {
      const className = Object.keys(groups).find((style) => groups[style] !== undefined);
      coloured.append(text.slice(copied, index), book.element("span", {className}, token));
      copied = index + token.length;
    }
    code.replaceChildren(coloured, text.slice(copied));
    book.markSought(code);
  }
})();
