package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.dialect.Dialect;
import dev.hqlbook.conformance.dialect.Wildcard;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The settings of {@code book.toml}, whose defaults suit HQL ({@code book/harness/book-toml.md}).
 *
 * @param language the fence language of programs
 * @param command the engine's name in transcripts
 * @param programs real programs that transcripts may run
 * @param testChapters globs of the chapters that hold examples; the others are only published
 * @param ignoreFiles globs of the paths that any engine may change
 * @param showFiles whether an example must show each file that it changes, and not only name it
 * @param dialect the settings for the docs of command-line tools
 * @param levels from the lowest up; the last holds every example
 * @param modes the arguments that run a program, by the name after {@code run:}
 * @param engines by name
 * @param defaultEngine the name of the engine to use when none is asked for
 * @param site the {@code [site]} table, which the site reads and checks
 */
public record BookConfig(
    @Nullable String title,
    String language,
    String command,
    List<String> programs,
    List<String> testChapters,
    List<String> ignoreFiles,
    boolean showFiles,
    Dialect dialect,
    List<Level> levels,
    Map<String, List<String>> modes,
    DiagnosticPatterns diagnostics,
    Map<String, EngineConfig> engines,
    String defaultEngine,
    Map<String, String> site) {
  /** The name of the file. */
  public static final String FILE = "book.toml";

  /** The mode of a program that names none. */
  public static final String DEFAULT_MODE = "eval";

  /** In a mode's arguments, the program's text. A mode without it pipes the program. */
  public static final String PROGRAM = "{program}";

  /** The default of {@link #command}. */
  public static final String DEFAULT_COMMAND = "hql";

  /** The default of {@link #testChapters}. */
  public static final List<String> ALL_CHAPTERS = List.of("*");

  /**
   * A step on an engine's way to passing the whole book.
   *
   * @param chapters globs of the chapters that it adds to those of the levels below
   * @param exclude globs of the ids that it leaves to a higher level
   * @param diagnostics whether its examples may show an error or a warning
   * @param features those that its examples may need; null for any
   * @param without finds the words that its commands and programs do not have; null for none
   */
  public record Level(
      String name,
      List<String> chapters,
      List<String> exclude,
      boolean diagnostics,
      @Nullable Set<String> features,
      @Nullable Pattern without) {}

  /** The settings of a book that has no such file. */
  public static BookConfig defaults() {
    return ConfigReader.read(null, null);
  }

  /** Whether the fences of the chapter at this path are read as examples. */
  public boolean tests(String chapter) {
    return testChapters.equals(ALL_CHAPTERS)
        || testChapters.stream().anyMatch(glob -> Wildcard.globMatches(glob, chapter));
  }

  /** The engine of this name, or a {@link BookException} that lists the names. */
  public EngineConfig engine(String name) {
    EngineConfig engine = engines.get(name);
    if (engine == null) {
      throw new BookException(
          "no engine is named `" + name + "`" + NearestWord.hint(name, engines.keySet()));
    }
    return engine;
  }
}
