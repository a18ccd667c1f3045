package dev.hqlbook.tools.site;

import dev.hqlbook.Hql;
import dev.hqlbook.Hql.Lexeme;
import dev.hqlbook.Hql.Style;
import dev.hqlbook.conformance.book.BookConfig;
import dev.hqlbook.conformance.book.MarkdownTree;
import dev.hqlbook.tools.site.Place.Target;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Colours HQL by the reference lexer's tokens, and links built-ins to their index. */
final class Highlighter {
  private static final String HQL = "hql";

  /** The chapter with a heading for each built-in, in any folder. */
  private static final String INDEX = "builtins.md";

  private final Map<String, Target> builtins = new HashMap<>();
  private final boolean bookIsHql;
  private final Pattern quotedProgram;

  Highlighter(BookConfig config, List<Document> documents) {
    bookIsHql = config.language().equals(HQL);
    quotedProgram = Pattern.compile("\\b" + Pattern.quote(config.command()) + " [^'|]*+'([^']*+)'");
    for (Document document : documents) {
      if (("/" + document.chapter().path()).endsWith("/" + INDEX)) {
        document
            .headings()
            .forEach(
                (heading, anchor) ->
                    builtins.put(
                        MarkdownTree.text(heading), new Target(document.page(), anchor, true)));
      }
    }
  }

  void source(Html html, String text, String language, Place place) {
    if (language.equals(HQL) || language.equals("json") || language.equals("jsonl")) {
      // HQL's literals include JSON's.
      program(html, text, place);
    } else {
      html.text(text);
    }
  }

  /** A command of a transcript, whose program is in single quotes. */
  void command(Html html, String text, Place place) {
    int copied = 0;
    for (Matcher quoted = quotedProgram.matcher(text); bookIsHql && quoted.find(); ) {
      html.text(text.substring(copied, quoted.start(1)));
      program(html, quoted.group(1), place);
      copied = quoted.end(1);
    }
    html.text(text.substring(copied));
  }

  void program(Html html, String text, Place place) {
    List<Lexeme> tokens = Hql.tokens(text);
    List<String> words = tokens.stream().map(t -> text.substring(t.start(), t.end())).toList();
    Set<String> bound = boundNames(words);
    int copied = 0;
    for (int i = 0; i < tokens.size(); i++) {
      String word = words.get(i);
      html.text(text.substring(copied, tokens.get(i).start()));
      copied = tokens.get(i).end();
      Style style = tokens.get(i).style();
      boolean ours = (style == Style.BUILTIN || style == Style.TYPE) && !bound.contains(word);
      // A built-in of a module, such as env.var, is listed with the module's name.
      Target entry =
          i > 1 && words.get(i - 1).equals(".")
              ? builtins.get(words.get(i - 2) + "." + word)
              : null;
      entry = entry == null && ours ? builtins.get(word) : entry;
      String name = style == Style.BUILTIN && !ours ? "" : classOf(style);
      if (entry != null) {
        html.element(
            "a",
            word,
            "class",
            name.isEmpty() ? "builtin" : name,
            "href",
            place.href(entry),
            "tabindex",
            "-1");
      } else if (name.isEmpty()) {
        html.text(word);
      } else {
        html.element("span", word, "class", name);
      }
    }
    html.text(text.substring(copied));
  }

  private static String classOf(Style style) {
    return switch (style) {
      case KEYWORD, TYPE, BUILTIN, NUMBER, STRING, COMMENT -> style.name().toLowerCase(Locale.ROOT);
      case NAME, SYMBOL, MISTAKE -> "";
    };
  }

  /** The names that a program defines, which hide built-ins. */
  private static Set<String> boundNames(List<String> words) {
    Set<String> bound = new HashSet<>();
    for (int i = 1; i < words.size(); i++) {
      if (words.get(i - 1).equals("fn")) {
        bound.add(words.get(i));
      } else if (words.get(i).equals("=") && (i < 2 || !words.get(i - 2).equals(":"))) {
        bound.add(words.get(i - 1));
      }
    }
    return bound;
  }
}
