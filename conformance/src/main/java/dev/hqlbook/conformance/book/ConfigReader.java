package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.book.EngineConfig.Kind;
import dev.hqlbook.conformance.book.EngineConfig.Rewrite;
import dev.hqlbook.conformance.engine.memory.InProcessEngine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns {@code book.toml} into a {@link BookConfig}. All that the harness knows of HQL is here. */
final class ConfigReader {
  private static final List<String> ERRORS =
      List.of(
          "(parse failure|check error)\\[[^\\]]*\\]: ",
          "evaluation failure: ",
          "hql: ",
          "\\{\"error\": ",
          "\\{\"disposition\":");
  private static final List<String> WARNINGS =
      List.of(
          "check warning\\[[^\\]]*\\]: ", "evaluation warning: ", "\\{\"disposition\":\"warning\"");
  private static final String LOCATION = "(?m)^ *--> .*:(\\d+):(\\d+)$";

  private ConfigReader() {}

  /** Reads files, each laid over those before it. */
  static BookConfig read(List<Path> files) {
    Settings top = new Settings();
    files.forEach(file -> top.overlay(Settings.read(file)));
    top.allowing(
        "title",
        "language",
        "command",
        "programs",
        "ignore-files",
        "changed-files",
        "default-engine",
        "modes",
        "diagnostics",
        "engines",
        "site");
    Map<String, EngineConfig> engines = engines(top.table("engines"));
    String chosen = top.string("default-engine", InProcessEngine.NAME);
    if (!engines.containsKey(chosen)) {
      throw top.fault(
          "default-engine", "names no engine" + Spelling.hint(chosen, engines.keySet()));
    }
    return new BookConfig(
        top.string("title"),
        top.string("language", "hql"),
        top.string("command", "hql"),
        top.strings("programs", List.of()),
        top.strings("ignore-files", List.of()),
        top.choice("changed-files", "named", "shown").equals("shown"),
        modes(top.table("modes")),
        diagnostics(top.table("diagnostics").allowing("errors", "warnings", "location", "status")),
        engines,
        chosen,
        top.table("site").asStrings());
  }

  private static Map<String, List<String>> modes(Settings table) {
    Map<String, List<String>> modes = new LinkedHashMap<>();
    modes.put(BookConfig.DEFAULT_MODE, List.of("eval", BookConfig.PROGRAM));
    modes.put("check", List.of("check", "-"));
    for (String name : table.keys()) {
      if (Directives.RUN_WORDS.contains(name)) {
        throw table.fault(name, "cannot be a mode, since `run: " + name + "` means something else");
      }
      modes.put(name, table.strings(name, List.of()));
    }
    return modes;
  }

  private static DiagnosticPatterns diagnostics(Settings table) {
    return new DiagnosticPatterns(
        patterns(table, "errors", ERRORS),
        patterns(table, "warnings", WARNINGS),
        table.pattern("location", table.string("location", LOCATION)),
        table.number("status", 1));
  }

  private static List<Pattern> patterns(Settings table, String key, List<String> otherwise) {
    return table.strings(key, otherwise).stream().map(text -> table.pattern(key, text)).toList();
  }

  private static Map<String, EngineConfig> engines(Settings table) {
    Map<String, EngineConfig> engines = new TreeMap<>();
    engines.put(InProcessEngine.NAME, engine(InProcessEngine.NAME, new Settings()));
    for (String name : table.keys()) {
      Settings settings =
          table
              .table(name)
              .allowing("command", "port", "features", "env", "diagnostics", "rewrite");
      boolean both = settings.has("command") && settings.has("port");
      EngineConfig engine = engine(name, settings);
      if (both || (engine.kind() == Kind.IN_PROCESS && !name.equals(InProcessEngine.NAME))) {
        throw table.fault(name, "needs either `command` or `port`");
      }
      engines.put(name, engine);
    }
    return engines;
  }

  private static EngineConfig engine(String name, Settings table) {
    String key = table.has("port") ? "port" : "command";
    Kind kind = table.has("port") ? Kind.PORT : table.has(key) ? Kind.COMMAND : Kind.IN_PROCESS;
    List<Rewrite> rewrites = new ArrayList<>();
    for (Settings rewrite : table.tables("rewrite")) {
      if (!rewrite.allowing("stream", "pattern", "with").has("pattern")) {
        throw table.fault("rewrite", "needs a `pattern`");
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
        rewrites);
  }

  private static Rewrite rewrite(Settings table) {
    String stream = table.choice("stream", "both", "stdout", "stderr");
    Pattern pattern = table.pattern("pattern", table.string("pattern", ""));
    String with = table.string("with", "");
    // A replacement is checked only when it is used, so use it on a pattern that always matches.
    Matcher always = table.pattern("pattern", "|" + pattern.pattern()).matcher("");
    try {
      always.replaceAll(with);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw table.fault("with", "is no replacement for its pattern: " + e.getMessage());
    }
    return new Rewrite(!stream.equals("stderr"), !stream.equals("stdout"), pattern, with);
  }
}
