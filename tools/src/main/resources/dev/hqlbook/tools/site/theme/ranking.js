// What a query means, and which sections answer it best. A section is [address, chapter, heading, text].
(() => {
  const WORD = /[\p{L}\p{N}_]+/gu;
  // A word in no more sections than this may be a slip, which the book quotes in an error message.
  const RARE = 3;
  const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/ /g, "\\s+");
  const wordsOf = (text) => text.toLowerCase().match(WORD) ?? [];

  // The phrases in quotes and the other words. `filter()` and `.filter` ask for filter.
  function termsOf(query) {
    return [...query.matchAll(/["“”]([^"“”]*)["“”]?|\S+/g)]
      .map(([word, phrase]) => phrase === undefined
        ? {text: word.replace(/^`?\.?([\p{L}_][\p{L}\p{N}_.]*)(?:\(\)?)?`?$/u, "$1")}
        : {text: phrase.trim().replace(/\s+/g, " "), exact: true})
      .filter((term) => term.text);
  }

  // The edits from one word to another, where swapping two neighbours is one.
  function distance(a, b) {
    const rows = [Array.from({length: b.length + 1}, (_, j) => j)];
    for (let i = 1; i <= a.length; i++) {
      const row = (rows[i] = [i]);
      for (let j = 1; j <= b.length; j++) {
        row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
        if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
    return rows[a.length][b.length];
  }

  // The nearest words, underscores apart: one edit away, or two for a long word.
  function nearest(word, candidates) {
    const bare = (text) => text.replaceAll("_", "");
    const sought = bare(word);
    let limit = sought.length < 4 ? 0 : sought.length < 8 ? 1 : 2;
    let best = [];
    for (const candidate of candidates) {
      if (candidate === word || Math.abs(bare(candidate).length - sought.length) > limit) continue;
      const edits = distance(sought, bare(candidate));
      if (edits < limit) [limit, best] = [edits, []];
      if (edits === limit) best.push(candidate);
    }
    return best;
  }

  let vocabulary;

  // What a word may have meant: any word if the book lacks it, and a heading if it is rare.
  function corrections({text, exact}, sections) {
    const word = text.toLowerCase();
    if (exact || wordsOf(word)[0] !== word) return [];
    const pattern = new RegExp(word, "iu");
    const having = sections.filter((section) => pattern.test(section[2]) || pattern.test(section[3]));
    if (having.length > RARE || having.some((section) => pattern.test(section[2]))) return [];
    if (having.length) return nearest(word, new Set(sections.map((section) => section[2].toLowerCase())));
    vocabulary ??= new Set(sections.flatMap((section) => wordsOf(`${section[2]} ${section[3]}`)));
    return nearest(word, vocabulary);
  }

  // Zero unless the section has the term. A heading counts most, and a whole word more than a part.
  function scorer(term) {
    const part = new RegExp(escaped(term), "giu");
    const whole = new RegExp(`(?<![\\p{L}\\p{N}_])${escaped(term)}(?![\\p{L}\\p{N}_])`, "giu");
    const weigh = (text) => {
      const parts = text.match(part)?.length;
      return parts ? Math.log2(1 + parts + 4 * (text.match(whole)?.length ?? 0)) : 0;
    };
    return ([, chapter, heading, text]) =>
      (heading.toLowerCase() === term.toLowerCase() ? 20 : 0) + 5 * weigh(heading) + weigh(chapter) + weigh(text);
  }

  // The sections that have one spelling of every term, best first. Words side by side count again.
  function ranked(spellings, sections) {
    const scorers = spellings.map((choices) => choices.map(scorer));
    const together = spellings.length > 1 ? [" ", "_"].map((gap) => scorer(spellings.map(([typed]) => typed).join(gap))) : [];
    const found = [];
    for (const section of sections) {
      const best = (choices) => Math.max(0, ...choices.map((score) => score(section)));
      let total = 0;
      const hasAll = scorers.every((choices) => {
        const points = best(choices);
        total += points;
        return points > 0;
      });
      if (hasAll) found.push({section, total: total + 2 * best(together)});
    }
    return found.sort((a, b) => b.total - a.total).map((hit) => hit.section);
  }

  book.ranking = {
    // A pattern whose one group matches any of the terms.
    anyOf: (terms) => new RegExp(`(${terms.toSorted((a, b) => b.length - a.length).map(escaped).join("|")})`, "iu"),

    // The sections found, and the terms that found them. A correction never displaces the best exact match.
    find(query, sections) {
      const spellings = termsOf(query).map((term) => [term.text, ...corrections(term, sections)]);
      if (!spellings.length) return {found: [], terms: []};
      const exact = ranked(spellings.map(([typed]) => [typed]), sections);
      const corrected = spellings.some((choices) => choices.length > 1) ? ranked(spellings, sections) : exact;
      return {found: [...new Set([...exact.slice(0, 1), ...corrected])], terms: spellings.flat()};
    },
  };
})();
