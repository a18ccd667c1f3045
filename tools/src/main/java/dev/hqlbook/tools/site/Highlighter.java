package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.BookConfig;
import dev.hqlbook.conformance.book.Markdown;
import dev.hqlbook.syntax.Lexer;
import dev.hqlbook.syntax.Token;
import dev.hqlbook.tools.site.Place.Target;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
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
                        Markdown.text(heading), new Target(document.page(), anchor, true)));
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

  private void program(Html html, String text, Place place) {
    List<Token> tokens = Lexer.tokens(text);
    List<String> words = tokens.stream().map(t -> text.substring(t.start(), t.end())).toList();
    Set<String> bound = builtins.isEmpty() ? Set.of() : boundNames(words);
    int copied = 0;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      String word = words.get(i);
      html.text(text.substring(copied, token.start()));
      copied = token.end();
      boolean name = token.kind() == Token.Kind.NAME && !isField(words, i);
      Target builtin = name && !bound.contains(word) ? builtins.get(word) : null;
      String style = name ? styleOfName(word) : styleOf(token.kind());
      if (builtin != null) {
        html.element(
            "a",
            word,
            "class",
            style.isEmpty() ? "builtin" : style,
            "href",
            place.href(builtin),
            "tabindex",
            "-1");
      } else if (style.isEmpty()) {
        html.text(word);
      } else {
        html.element("span", word, "class", style);
      }
    }
    html.text(text.substring(copied));
  }

  private static String styleOf(Token.Kind kind) {
    return switch (kind) {
      case KEYWORD -> "keyword";
      case NUMBER -> "number";
      case STRING -> "string";
      case COMMENT -> "comment";
      default -> "";
    };
  }

  private static String styleOfName(String name) {
    return Lexer.SOFT_KEYWORDS.contains(name)
        ? "keyword"
        : Character.isUpperCase(name.charAt(0)) ? "type" : "";
  }

  /** A key, as in {@code {size: 1}}, or a field that is not called, as in {@code entry.size}. */
  private static boolean isField(List<String> words, int i) {
    return at(words, i + 1).equals(":")
        || (at(words, i - 1).equals(".") && !at(words, i + 1).equals("("));
  }

  /** The names that a program binds, by the look of it: they hide built-ins. */
  private static Set<String> boundNames(List<String> words) {
    Set<String> bound = new HashSet<>();
    for (int i = 0; i < words.size(); i++) {
      String before = at(words, i - 1);
      String after = at(words, i + 1);
      boolean parameter =
          (before.equals("(") || before.equals(","))
              && (after.equals(":")
                  || at(words, i + 2).equals("=>")
                  || at(words, i + 4).equals("=>"));
      boolean lowerCase = !words.get(i).isEmpty() && Character.isLowerCase(words.get(i).charAt(0));
      if (lowerCase
          && (parameter
              || after.equals("=")
              || after.equals("=>")
              || before.equals("fn")
              || before.equals("for"))) {
        bound.add(words.get(i));
      }
    }
    return bound;
  }

  private static String at(List<String> words, int i) {
    return i < 0 || i >= words.size() ? "" : words.get(i);
  }
}
