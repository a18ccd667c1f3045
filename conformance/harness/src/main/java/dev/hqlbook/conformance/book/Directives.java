package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.engine.Features;
import dev.hqlbook.conformance.transcript.CommandError;
import dev.hqlbook.conformance.transcript.ShellWords;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The directives above a fence, such as {@code run:} and {@code needs:} ({@code
 * book/harness/examples.md}).
 */
final class Directives {
  /** What may follow {@code run:} besides a mode and arguments. */
  static final List<String> RUN_WORDS = List.of("with", "skip", "ignore");

  /** A word of the Rust HQL's book, which has no effect here. */
  private static final String NO_VAULT = "novault";

  private static final Pattern OPTION = Pattern.compile("(?<!\\S)-");
  private static final List<String> KEYWORDS = List.of("run", "define", "id", "needs");
  private static final List<String> FEATURES =
      Stream.concat(Features.OF_SESSIONS.stream(), Stream.of(Features.EXTENDED)).toList();
  private static final Pattern SHAPE = Pattern.compile("(?s)([A-Za-z]+)\\s*+(:?)\\s*+(.*)");
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_./-]+");

  private final SourceText source;
  private final BookConfig config;

  /** The line of the first directive, or 0 if there is none. */
  int line;

  boolean ignore;
  @Nullable String skip;
  @Nullable String id;
  @Nullable String define;
  @Nullable String mode;
  final List<String> arguments = new ArrayList<>();
  final List<String> with = new ArrayList<>();
  final Set<String> needs = new HashSet<>();

  Directives(SourceText source, BookConfig config) {
    this.source = source;
    this.config = config;
  }

  /** Whether a directive changes a program's command, which is an error above a transcript. */
  boolean shapeCommand() {
    return mode != null || !arguments.isEmpty();
  }

  /**
   * Takes in one comment, without its brackets.
   *
   * @param wholeChapter where {@code needs} goes instead, above the first heading
   */
  void add(String comment, int at, @Nullable Set<String> wholeChapter) {
    Matcher parts = SHAPE.matcher(comment.strip());
    if (!parts.matches()) {
      return;
    }
    String keyword = parts.group(1);
    String rest = parts.group(3);
    if (parts.group(2).isEmpty()) {
      refuseMissingColon(keyword, rest, at);
    } else if (!KEYWORDS.contains(keyword)) {
      refuseMisspelling(keyword, at);
    } else if (rest.isEmpty()) {
      throw source.fault(at, "nothing follows `" + keyword + ":`");
    } else if (keyword.equals("needs") && wholeChapter != null) {
      wholeChapter.addAll(features(rest, at));
    } else {
      line = line == 0 ? at : line;
      switch (keyword) {
        case "run" -> run(rest, at);
        case "define" -> define = name(define, keyword, rest, at);
        case "id" -> id = name(id, keyword, rest, at);
        default -> needs.addAll(features(rest, at));
      }
    }
  }

  private void run(String text, int at) {
    String[] parts = text.split("\\s+", 2);
    String word = parts[0];
    String rest = parts.length > 1 ? parts[1] : "";
    if (word.equals("ignore")) {
      ignore = true;
    } else if (word.equals("skip")) {
      skip = rest.isEmpty() ? "no reason given" : rest;
    } else if (word.equals("with")) {
      with(rest, at);
    } else if (config.modes().containsKey(word)) {
      mode = name(mode, "mode", word, at);
      afterMode(rest, at);
    } else if (word.equals(NO_VAULT)) {
      if (!rest.isEmpty()) {
        run(rest.replaceFirst("^(?:" + NO_VAULT + "\\s++)++", ""), at);
      }
    } else if (word.startsWith("-")) {
      addArguments(text, at);
    } else {
      List<String> known = new ArrayList<>(config.modes().keySet());
      known.addAll(RUN_WORDS);
      throw source.fault(
          at, "unknown directive `run: " + word + "`" + NearestWord.hint(word, known));
    }
  }

  private void afterMode(String text, int at) {
    String[] parts = text.split("\\s+", 2);
    if (parts[0].equals("with")) {
      with(parts.length > 1 ? parts[1] : "", at);
    } else {
      addArguments(text, at);
    }
  }

  /** Takes the names of blocks, and from the first word that starts with a dash, arguments. */
  private void with(String text, int at) {
    Matcher option = OPTION.matcher(text);
    int end = option.find() ? option.start() : text.length();
    if (end == 0) {
      throw source.fault(at, "`run: with` needs a name");
    }
    with.addAll(List.of(text.substring(0, end).split("[\\s,]+")));
    addArguments(text.substring(end), at);
  }

  private void addArguments(String text, int at) {
    try {
      arguments.addAll(ShellWords.split(text));
    } catch (CommandError e) {
      throw source.fault(at, String.valueOf(e.getMessage()));
    }
  }

  private String name(@Nullable String earlier, String what, String name, int at) {
    if (earlier != null) {
      throw source.fault(at, "a second `" + what + "` for one fence");
    }
    if (!NAME.matcher(name).matches()) {
      throw source.fault(at, "a name is one word of letters, digits, `_`, `.`, `/` and `-`");
    }
    return name;
  }

  /**
   * Parses the features of {@code needs}. It refuses a misspelling of a known one, which would
   * always skip the example.
   */
  private List<String> features(String text, int at) {
    List<String> known = new ArrayList<>(FEATURES);
    for (EngineConfig engine : config.engines().values()) {
      known.addAll(engine.features() == null ? Set.of() : engine.features());
    }
    List<String> named = List.of(text.split("[\\s,]+"));
    for (String feature : named) {
      name(null, "needs", feature, at);
      if (!known.contains(feature) && NearestWord.closest(feature, FEATURES).isPresent()) {
        throw source.fault(
            at, "unknown feature `" + feature + "`" + NearestWord.hint(feature, FEATURES));
      }
    }
    return named;
  }

  private void refuseMisspelling(String keyword, int at) {
    // Too many short words are one slip from `id`, and `fun:` or `bun:` is rarer than a slip.
    boolean likeId = List.of("id", "di", "ids").contains(keyword.toLowerCase(Locale.ROOT));
    String meant =
        likeId
            ? "id"
            : NearestWord.closest(
                    keyword,
                    config.dialect().hasSetup()
                        ? List.of("run", "define", "needs", "setup")
                        : List.of("run", "define", "needs"))
                .orElse(null);
    if (meant != null) {
      throw source.fault(
          at, "unknown directive `" + keyword + ":`; did you mean `" + meant + ":`?");
    }
  }

  private void refuseMissingColon(String keyword, String rest, int at) {
    String word = rest.split("\\s", 2)[0];
    boolean meant =
        switch (keyword) {
          case "run" ->
              word.startsWith("--") || RUN_WORDS.contains(word) || config.modes().containsKey(word);
          case "needs" -> FEATURES.contains(word);
          case "define", "id" -> NAME.matcher(rest).matches();
          default -> false;
        };
    if (meant) {
      throw source.fault(at, "a colon is missing after `" + keyword + "`");
    }
  }
}
