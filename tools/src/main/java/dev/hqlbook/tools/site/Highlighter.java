package dev.hqlbook.tools.site;

import dev.hqlbook.Hql;
import dev.hqlbook.Hql.Lexeme;
import dev.hqlbook.Hql.Style;
import dev.hqlbook.conformance.book.BookConfig;
import dev.hqlbook.conformance.book.MarkdownTree;
import dev.hqlbook.tools.site.Place.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Colours HQL by the reference lexer's tokens, and links built-ins to their index. */
final class Highlighter {
  private static final String HQL = "hql";

  /** The chapter with a heading for each built-in, in any folder. */
  private static final String INDEX = "builtins.md";

  /** After these, {@code name =} is a type's name or a named argument, and defines nothing. */
  private static final Set<String> BEFORE_NO_BINDING = Set.of(":", "(", ",");

  /** A coloured stretch of a program, with its entry in the index if it names a built-in. */
  private record Span(int start, int end, String style, @Nullable Target entry) {}

  /** Each program is lexed once, although the index, its page and the printed book all need it. */
  private final Map<String, List<Span>> lexed = new ConcurrentHashMap<>();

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

  boolean hasIndex() {
    return bookIsHql && !builtins.isEmpty();
  }

  @Nullable Target entry(String name) {
    return builtins.get(name);
  }

  /** A block of code. Languages that the lexer cannot read are left to {@code colour.js}. */
  void block(Html html, String text, String language, Place place) {
    // HQL's literals include JSON's.
    if (language.equals(HQL) || language.equals("json") || language.equals("jsonl")) {
      program(html.markup("<pre><code>"), text, place);
    } else if (language.isEmpty() || language.equals("text")) {
      html.markup("<pre><code>").text(text);
    } else {
      html.markup("<pre>").open("code", "data-language", language).text(text);
    }
    html.markup("</code></pre>");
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
    int copied = 0;
    for (Span span : spans(text)) {
      html.text(text.substring(copied, span.start()));
      copied = span.end();
      String word = text.substring(span.start(), span.end());
      if (span.entry() == null) {
        html.element("span", word, "class", span.style());
      } else {
        String href = place.href(span.entry());
        html.element("a", word, "class", span.style(), "href", href, "tabindex", "-1");
      }
    }
    html.text(text.substring(copied));
  }

  /** The programs that a command has in single quotes. */
  List<String> programsIn(String command) {
    return quotedProgram.matcher(command).results().map(quoted -> quoted.group(1)).toList();
  }

  /** The index's entries for the built-ins that a program uses. */
  List<Target> entriesUsedBy(String program) {
    return spans(program).stream().map(Span::entry).filter(Objects::nonNull).toList();
  }

  private List<Span> spans(String program) {
    return lexed.computeIfAbsent(program, this::lex);
  }

  private List<Span> lex(String text) {
    List<Lexeme> tokens = Hql.tokens(text);
    List<String> words = tokens.stream().map(t -> text.substring(t.start(), t.end())).toList();
    Set<String> bound = boundNames(words);
    List<Span> spans = new ArrayList<>();
    for (int i = 0; i < tokens.size(); i++) {
      String word = words.get(i);
      Lexeme token = tokens.get(i);
      Style style = token.style();
      boolean ours = (style == Style.BUILTIN || style == Style.TYPE) && !bound.contains(word);
      // A built-in of a module, such as env.var, is listed with the module's name.
      Target entry =
          i > 1 && words.get(i - 1).equals(".")
              ? builtins.get(words.get(i - 2) + "." + word)
              : null;
      entry = entry == null && ours ? builtins.get(word) : entry;
      String name = style == Style.BUILTIN && !ours ? "" : classOf(style);
      if (entry != null || !name.isEmpty()) {
        spans.add(new Span(token.start(), token.end(), name.isEmpty() ? "builtin" : name, entry));
      }
    }
    return spans;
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
      } else if (words.get(i).equals("=")
          && (i < 2 || !BEFORE_NO_BINDING.contains(words.get(i - 2)))) {
        bound.add(words.get(i - 1));
      }
    }
    return bound;
  }
}
