package dev.hqlbook.conformance.engine.command;

import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.EngineFailure.Kind;
import dev.hqlbook.conformance.engine.Setup;
import dev.hqlbook.conformance.process.ExitCleanup;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes the book's command the engine for real programs, by a script of that name that is first on
 * PATH, and tells when a shell has gone past it ({@code book/harness/shell.md}).
 */
final class EngineShim {
  /** What can precede a word that a shell is sure to run: stages of a pipeline, and assignments. */
  private static final String BEFORE_COMMAND =
      "(?:(?:[^'\"`\\\\|&;(){}#\\n]++|'[^']*+'|\"[^\"\\\\]*+\")++\\|)*?\\s*+(?:\\w++=[^\\s'\"(;]*+ ++)*+";

  private static final Pattern BACKGROUND = Pattern.compile("(?<![&<>|])&(?![&>])");

  private final EngineCommand command;
  private final Map<String, String> environment;
  private final String name;
  private final boolean guest;
  private final Path folder;

  /** The file that the script of a guest engine makes at each run. */
  private final File trace;

  EngineShim(EngineCommand command, Map<String, String> environment, Setup setup, Path scratch) {
    this.command = command;
    this.environment = environment;
    this.name = setup.command();
    this.guest = setup.guest();
    this.folder = scratch.resolve("bin");
    this.trace = scratch.resolve("ran").toFile();
  }

  /** Whether a shell needs the script, or finds the engine without. */
  boolean isNeeded() {
    return guest
        || !command.words().equals(List.of(name))
        || !Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1))
            .allMatch(entry -> new File(entry).isAbsolute());
  }

  /**
   * The script's folder. The script takes it off PATH again, since an engine may wrap the real
   * program of that name.
   */
  Path folder() {
    if (Files.exists(folder) || name.isEmpty() || name.contains("/")) {
      return folder;
    }
    String words =
        command.anchored(environment).stream()
            .map(CommandSession::quoted)
            .collect(Collectors.joining(" "));
    String script =
        """
        #!/bin/sh
        own=%s:
        case $PATH in *"$own"*) PATH=${PATH%%%%"$own"*}${PATH#*"$own"} ;; esac
        %s
        exec %s "$@"
        """
            .formatted(
                CommandSession.quoted(folder.toString()),
                guest ? "true >>" + CommandSession.quoted(trace.toString()) : "",
                words);
    try {
      Files.writeString(Files.createDirectory(folder).resolve(name), script)
          .toFile()
          .setExecutable(true);
    } catch (IOException e) {
      ExitCleanup.holdIfExiting();
      throw new EngineFailure(Kind.CRASH, "cannot put the engine on PATH: " + e);
    }
    return folder;
  }

  /** Refuses a command line that has just run the book's command, but not a guest engine. */
  void requireRun(String line, int status) {
    if (guest && !trace.delete() && isSureToCall(line, status)) {
      throw new EngineFailure(
          Kind.CRASH,
          "`"
              + name
              + "` did not run the engine: a path, an alias or PATH leads to another program");
    }
  }

  /** A job in the background may start later, and a redirection that fails starts nothing. */
  private boolean isSureToCall(String line, int status) {
    String unquoted = line.replaceAll("'[^']*+'", "");
    String word = "(?:[^\\s|&;=(]*/)?" + Pattern.quote(name) + "(?!\\S|\\s*+\\()";
    return Pattern.compile(BEFORE_COMMAND + word).matcher(line).lookingAt()
        && !BACKGROUND.matcher(unquoted).find()
        && (status == 0 || !(unquoted.contains("<") || unquoted.contains(">")));
  }
}
