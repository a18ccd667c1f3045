package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.book.EngineConfig.Kind;
import dev.hqlbook.conformance.book.EngineConfig.Rewrite;
import dev.hqlbook.conformance.dialect.Dialect;
import dev.hqlbook.conformance.dialect.Fixtures;
import dev.hqlbook.conformance.engine.InProcessProvider;
import dev.hqlbook.conformance.transcript.CommandError;
import dev.hqlbook.conformance.transcript.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Parses {@code book.toml} into a {@link BookConfig}, and holds the defaults for HQL ({@code
 * book/harness/book-toml.md}).
 */
final class ConfigReader {
  private static final List<String> ERRORS =
      List.of(
          "(parse failure|check error)\\[[^\\]]*\\]: ",
          "evaluation failure: ",
          "execute (failure|error)\\[[^\\]]*\\]: ",
          "hql: ",
          "\\{\"error\": ",
          "\\{\"disposition\":");
  private static final List<String> WARNINGS =
      List.of(
          "check warning\\[[^\\]]*\\]: ", "evaluation warning: ", "\\{\"disposition\":\"warning\"");
  private static final String LOCATION = "(?m)^ *--> .*:(\\d+):(\\d+)$";

  private static final String KIND =
      "(?m)^(?:parse|check|execute) (?:failure|error|warning)\\[([^\\]]*)\\]: ";
  private static final Map<String, String> PHASES =
      Map.of(
          "parse", "(?m)^parse (?:failure|error)\\b",
          "check", "(?m)^check (?:failure|error|warning)\\b",
          "evaluation", "(?m)^(?:evaluation|execute) (?:failure|error)\\b");

  private ConfigReader() {}

  /**
   * Reads the book's file and the {@code --config} file that overrides it; either may be absent.
   */
  static BookConfig read(@Nullable Path own, @Nullable Path overlay) {
    BookErrors faults = new BookErrors();
    TomlTable top = own == null ? new TomlTable() : TomlTable.read(own, faults);
    if (overlay != null) {
      TomlTable upper = TomlTable.read(overlay, faults);
      for (String key : List.of("phases", "kind", "location")) {
        if (upper.table("diagnostics").has(key)) {
          upper
              .table("diagnostics")
              .reject(
                  key,
                  "reads the book's diagnostics, so only its book.toml can set it; for an engine's, write `"
                      + key
                      + "` under [engines.NAME.patterns]");
        }
      }
      top.overlay(upper);
    }
    top.allowing(
        "title",
        "language",
        "command",
        "programs",
        "test-chapters",
        "ignore-files",
        "changed-files",
        "shell",
        "output",
        "session",
        "fixtures",
        "wildcards",
        "transcripts",
        "blank-lines",
        "final-newline",
        "default-engine",
        "levels",
        "modes",
        "diagnostics",
        "engines",
        "site");
    DiagnosticPatterns diagnostics =
        diagnostics(
            top.table("diagnostics")
                .allowing("errors", "warnings", "phases", "kind", "location", "status"));
    Map<String, EngineConfig> engines = engines(top.table("engines"), diagnostics.parts());
    String chosen = top.string("default-engine", InProcessProvider.ENGINE_NAME);
    if (!engines.containsKey(chosen)) {
      top.reject("default-engine", "names no engine" + NearestWord.hint(chosen, engines.keySet()));
    }
    BookConfig config =
        new BookConfig(
            top.string("title"),
            top.string("language", "hql"),
            top.string("command", BookConfig.DEFAULT_COMMAND),
            top.strings("programs", List.of()),
            top.strings("test-chapters", BookConfig.ALL_CHAPTERS),
            top.strings("ignore-files", List.of()),
            top.choice("changed-files", "named", "shown").equals("shown"),
            dialect(top),
            levels(top),
            modes(top.table("modes")),
            diagnostics,
            engines,
            chosen,
            top.table("site").asStrings());
    faults.raise();
    return config;
  }

  private static Dialect dialect(TomlTable top) {
    String shell = top.string("shell");
    try {
      if (shell != null && ShellWords.split(shell).isEmpty()) {
        top.reject("shell", "must name a shell, such as \"bash\"");
      }
    } catch (CommandError e) {
      top.reject("shell", "must be a program and its options, such as \"bash -o pipefail\"");
    }
    return new Dialect(
        shell,
        top.choice("output", "separate", "merged").equals("merged"),
        top.choice("session", "example", "chapter").equals("chapter"),
        top.has("fixtures") ? fixtures(top) : Fixtures.NONE,
        top.flag("wildcards"),
        top.strings("transcripts", List.of()).stream()
            .map(name -> name.toLowerCase(Locale.ROOT))
            .toList(),
        top.choice("blank-lines", "output", "spacing").equals("spacing"),
        top.flag("final-newline"));
  }

  private static Fixtures fixtures(TomlTable top) {
    Path folder = top.fileOf("fixtures").resolveSibling(top.string("fixtures", ""));
    try {
      if (Files.isDirectory(folder)) {
        return Fixtures.read(folder);
      }
      top.reject("fixtures", "names no folder: " + folder);
    } catch (IOException e) {
      top.reject("fixtures", "cannot be read: " + e.getMessage());
    }
    return Fixtures.NONE;
  }

  private static List<BookConfig.Level> levels(TomlTable top) {
    List<TomlTable> tables = top.tables("levels");
    List<BookConfig.Level> levels = new ArrayList<>();
    for (TomlTable table : tables) {
      table.allowing("name", "chapters", "exclude", "diagnostics", "features", "without");
      String name = table.string("name", "");
      if (!name.matches("[\\p{L}\\p{N}_.-]+")) {
        top.reject("levels", "needs a `name` of one word for each level");
      } else if (levels.stream().anyMatch(lower -> lower.name().equals(name))) {
        top.reject("levels", "has `" + name + "` twice");
      } else if (levels.size() == tables.size() - 1 && table.keys().size() > 1) {
        top.reject("levels", "must end in a level with only a `name`, which holds every example");
      }
      levels.add(
          new BookConfig.Level(
              name,
              table.strings("chapters", List.of()),
              table.strings("exclude", List.of()),
              !table.has("diagnostics") || table.flag("diagnostics"),
              table.has("features") ? Set.copyOf(table.strings("features", List.of())) : null,
              anyWord(table.strings("without", List.of()))));
    }
    return levels;
  }

  private static @Nullable Pattern anyWord(List<String> words) {
    String choice = words.stream().map(Pattern::quote).collect(Collectors.joining("|"));
    return words.isEmpty() ? null : Pattern.compile("(?<!\\w)(?:" + choice + ")(?!\\w)");
  }

  private static Map<String, List<String>> modes(TomlTable table) {
    Map<String, List<String>> modes = new LinkedHashMap<>();
    modes.put(BookConfig.DEFAULT_MODE, List.of("eval", BookConfig.PROGRAM));
    modes.put("check", List.of("check", "-"));
    for (String name : table.keys()) {
      if (Directives.RUN_WORDS.contains(name)) {
        table.reject(name, "cannot be a mode, since `run: " + name + "` means something else");
      }
      modes.put(name, table.strings(name, List.of()));
    }
    return modes;
  }

  private static DiagnosticPatterns diagnostics(TomlTable table) {
    return new DiagnosticPatterns(
        patterns(table, "errors", ERRORS),
        patterns(table, "warnings", WARNINGS),
        parts(table, defaultParts()),
        table.number("status", 1));
  }

  private static DiagnosticParts defaultParts() {
    Map<String, Pattern> phases = new TreeMap<>();
    PHASES.forEach((name, text) -> phases.put(name, Pattern.compile(text)));
    return new DiagnosticParts(phases, Pattern.compile(KIND), Pattern.compile(LOCATION), Map.of());
  }

  /** The patterns that a table states, and for the rest those of {@code base}. */
  private static DiagnosticParts parts(TomlTable table, DiagnosticParts base) {
    Map<String, Pattern> stated = new TreeMap<>();
    Map<String, Pattern> phases = new TreeMap<>(base.phases());
    TomlTable named = table.table("phases");
    for (String name : named.keys()) {
      Pattern pattern = named.pattern(name, named.string(name, ""));
      phases.put(name, pattern);
      stated.put("phases." + name, pattern);
    }
    for (String key : List.of("kind", "location")) {
      if (table.has(key)) {
        stated.put(key, table.pattern(key, table.string(key, "")));
      }
    }
    return new DiagnosticParts(
        phases,
        stated.getOrDefault("kind", base.kind()),
        stated.getOrDefault("location", base.location()),
        stated);
  }

  private static List<Pattern> patterns(TomlTable table, String key, List<String> otherwise) {
    return table.strings(key, otherwise).stream().map(text -> table.pattern(key, text)).toList();
  }

  private static Map<String, EngineConfig> engines(TomlTable table, DiagnosticParts book) {
    Map<String, EngineConfig> engines = new TreeMap<>();
    engines.put(
        InProcessProvider.ENGINE_NAME,
        engine(InProcessProvider.ENGINE_NAME, new TomlTable(), book));
    for (String name : table.keys()) {
      TomlTable settings =
          table
              .table(name)
              .allowing(
                  "command",
                  "port",
                  "in-process",
                  "features",
                  "env",
                  "diagnostics",
                  "patterns",
                  "rewrite",
                  "ignore-files");
      boolean inProcess = settings.flag("in-process");
      EngineConfig engine = engine(name, settings, book);
      if ((settings.has("command") && settings.has("port"))
          || (engine.kind() == Kind.IN_PROCESS
              ? !inProcess && !name.equals(InProcessProvider.ENGINE_NAME)
              : inProcess)) {
        table.reject(name, "needs either `command` or `port`");
      }
      engines.put(name, engine);
    }
    return engines;
  }

  private static EngineConfig engine(String name, TomlTable table, DiagnosticParts book) {
    TomlTable patterns = table.table("patterns").allowing("phases", "kind", "location");
    patterns.table("phases").allowing(book.phases().keySet().toArray(String[]::new));
    String key = table.has("port") ? "port" : "command";
    Kind kind = table.has("port") ? Kind.PORT : table.has(key) ? Kind.COMMAND : Kind.IN_PROCESS;
    List<Rewrite> rewrites = new ArrayList<>();
    for (TomlTable rewrite : table.tables("rewrite")) {
      if (!rewrite.allowing("stream", "pattern", "with").has("pattern")) {
        table.reject("rewrite", "needs a `pattern`");
      }
      rewrites.add(rewrite(rewrite));
    }
    return new EngineConfig(
        name,
        kind,
        table.string(key, ""),
        table.has(key) ? table.fileOf(key).toAbsolutePath().resolveSibling("") : Path.of(""),
        table.has("features") ? Set.copyOf(table.strings("features", List.of())) : null,
        table.table("env").asStrings(),
        table.choice("diagnostics", "verbatim", "location").equals("location"),
        parts(patterns, book),
        rewrites,
        table.strings("ignore-files", List.of()));
  }

  private static Rewrite rewrite(TomlTable table) {
    String stream = table.choice("stream", "both", "stdout", "stderr");
    String text = table.string("pattern", "");
    Pattern pattern = table.pattern("pattern", text);
    String with = table.string("with", "");
    // A replacement is checked only when it is used, so use it on a pattern that always matches.
    try {
      Pattern.compile("|" + text).matcher("").replaceAll(with);
    } catch (PatternSyntaxException e) {
      // The pattern's own error is recorded already.
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      table.reject("with", "is no replacement for its pattern: " + e.getMessage());
    }
    return new Rewrite(!stream.equals("stderr"), !stream.equals("stdout"), pattern, with);
  }
}
