package dev.hqlbook.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.hqlbook.conformance.bless.Blessing;
import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookConfig;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.BookHome;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.command.EngineCommand;
import dev.hqlbook.conformance.run.Runner;
import dev.hqlbook.conformance.transcript.CommandError;
import dev.hqlbook.conformance.transcript.ShellWords;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;
import org.jspecify.annotations.Nullable;

/** {@code hql-book init}. */
final class InitCommand implements BookCommand {
  private static final String CHAPTER = "first-examples.md";

  @Override
  public String name() {
    return "init";
  }

  @Override
  public String operands() {
    return "DIR";
  }

  @Override
  public String summary() {
    return "Start a book that passes, for HQL or for any command-line tool";
  }

  @Override
  public Options options() {
    return new Options()
        .addOption(
            BookCommand.option(
                "command",
                "TOOL",
                "write a book that runs `TOOL --version`, or settings for the docs in DIR"));
  }

  @Override
  public int run(CommandLine line, Terminal terminal) throws IOException {
    if (line.getArgList().size() != 1) {
      throw new BookException("name one folder for the new book: hql-book init DIR");
    }
    Path folder = Path.of(line.getArgList().get(0));
    String tool = BookOptions.single(line, "command");
    String done;
    try {
      if (tool != null && BookOptions.hasMarkdown(folder.toFile())) {
        done =
            adopt(BookHome.of(folder), words(tool))
                + ". List the chapters to run under `test-chapters` there, then:";
      } else {
        start(folder, tool == null ? null : words(tool));
        done = folder.resolve(CHAPTER) + ". To run it:";
      }
    } catch (FileSystemException e) {
      throw BookException.of(folder, e);
    }
    String launcher = System.getProperty("hql.launcher", "hql-book");
    terminal.out().println("Wrote " + done);
    terminal
        .out()
        .println(
            "  " + ShellWords.quote(launcher) + " test " + ShellWords.quote(folder.toString()));
    return 0;
  }

  /** Writes settings for docs that are there already, and runs none of their commands. */
  private static Path adopt(BookHome home, List<String> tool) throws IOException {
    if (Files.exists(home.settings(), LinkOption.NOFOLLOW_LINKS)) {
      throw new BookException(home.settings() + " exists already; choose another folder");
    }
    String settings = settings("existing.toml", home.folder().toRealPath(), tool);
    return Files.writeString(home.settings(), settings, CREATE_NEW);
  }

  private static void start(Path folder, @Nullable List<String> tool) throws IOException {
    for (String name : List.of(BookConfig.FILE, Book.SUMMARY, CHAPTER)) {
      if (Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
        throw new BookException(folder.resolve(name) + " exists already; choose another folder");
      }
    }
    boolean isNew = !Files.isDirectory(folder);
    if (isNew) {
      Files.createDirectories(folder);
    }
    Map<String, String> files = files(folder.toRealPath(), tool);
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue(), CREATE_NEW);
    }
    try {
      if (tool != null) {
        recordOutput(Book.read(folder));
      }
    } catch (BookException e) {
      // Leave no book that fails, and nothing in the way of another try.
      for (String name : files.keySet()) {
        Files.delete(folder.resolve(name));
      }
      if (isNew) {
        Files.delete(folder);
      }
      throw e;
    }
  }

  private static Map<String, String> files(Path folder, @Nullable List<String> tool)
      throws IOException {
    Map<String, String> files = new TreeMap<>();
    String title = "title = " + quoted(String.valueOf(folder.getFileName())) + "\n";
    files.put(Book.SUMMARY, "# Summary\n\n- [First examples](" + CHAPTER + ")\n");
    if (tool == null) {
      files.put(BookConfig.FILE, title);
      files.put(CHAPTER, starter("hql.md"));
    } else {
      files.put(BookConfig.FILE, title + "\n" + settings("command.toml", folder, tool));
      files.put(CHAPTER, starter("command.md").replace("{name}", nameOf(tool)));
    }
    return files;
  }

  private static String settings(String template, Path folder, List<String> tool)
      throws IOException {
    return starter(template)
        .replace("{name}", quoted(nameOf(tool)))
        .replace("{shell}", quoted(shell()))
        .replace("{command}", quoted(seenFrom(folder, tool)));
  }

  private static String nameOf(List<String> tool) {
    return tool.get(0).replaceAll(".*/", "").replaceAll("[^\\w.+-]", "-");
  }

  /** Bash, which most docs assume, or else the system's own shell. */
  private static String shell() {
    try {
      new EngineCommand(List.of("bash"), Path.of("")).executable(Map.of());
      return "bash";
    } catch (EngineFailure notInstalled) {
      return "sh";
    }
  }

  private static void recordOutput(Book book) {
    BookConfig config = book.config();
    try (Runner runner =
        new Runner(book, config.engine(config.defaultEngine()), Runner.DEFAULT_TIMEOUT)) {
      Blessing blessing = Blessing.apply(runner, book.examples(), 1);
      if (!blessing.refused().isEmpty()) {
        throw new BookException(blessing.text());
      }
    }
  }

  private static List<String> words(String tool) {
    try {
      List<String> words = ShellWords.split(tool);
      if (words.isEmpty()) {
        throw new BookException("--command is empty");
      }
      return words;
    } catch (CommandError e) {
      throw new BookException("--command: " + e.getMessage());
    }
  }

  /** The command, with the files that it names from here named from the book's folder instead. */
  private static String seenFrom(Path folder, List<String> tool) throws IOException {
    Path here = Path.of("").toRealPath();
    List<String> words = new ArrayList<>();
    for (String word : tool) {
      boolean onPath = words.isEmpty() && !word.contains("/");
      boolean moves = !onPath && !Path.of(word).isAbsolute() && Files.isRegularFile(Path.of(word));
      String moved = moves ? folder.relativize(here.resolve(word).normalize()).toString() : word;
      words.add(ShellWords.quote(moves && !moved.startsWith("..") ? "./" + moved : moved));
    }
    return String.join(" ", words);
  }

  /** A JSON string is a TOML string too. */
  private static String quoted(String text) {
    return TextNode.valueOf(text).toString();
  }

  private static String starter(String name) throws IOException {
    try (InputStream in =
        requireNonNull(InitCommand.class.getResourceAsStream("starter/" + name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
