package dev.hqlbook.conformance;

import dev.hqlbook.conformance.bless.Blessing;
import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.report.VerdictText;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A book on disk, of the one chapter {@code c.md}, whose command {@code tool} is {@code sh}. */
public record ShellBook(Path root, Duration timeout) {
  public static final String BASH = "shell = 'bash'\n";
  public static final String SESSION = BASH + "session = 'chapter'\n";

  public static ShellBook of(Path root, String settings, String chapter) throws IOException {
    Files.writeString(
        root.resolve("book.toml"),
        settings + "\ncommand = 'tool'\ndefault-engine = 'e'\nengines.e.command = 'sh'\n");
    Files.writeString(root.resolve("c.md"), chapter);
    return new ShellBook(root, Runner.DEFAULT_TIMEOUT);
  }

  /** A console fence for each text. */
  public static String fences(String... transcripts) {
    return Stream.of(transcripts)
        .map(text -> "```console\n" + text + "\n```\n\n")
        .collect(Collectors.joining());
  }

  public Runner runner() {
    Book book = Book.read(root);
    return new Runner(book, book.config().engine(book.config().defaultEngine()), timeout);
  }

  public List<Result> run() {
    try (Runner runner = runner()) {
      return runner.run(runner.book().examples(), 2, result -> true);
    }
  }

  /** The kinds of the verdicts, with spaces between. */
  public String kinds() {
    return run().stream().map(r -> r.verdict().kind().label()).collect(Collectors.joining(" "));
  }

  public String failures() {
    return run().stream().map(VerdictText::of).collect(Collectors.joining());
  }

  /** The chapter after {@code bless}. */
  public String blessed() throws IOException {
    try (Runner runner = runner()) {
      Blessing.apply(runner, runner.book().examples(), 2);
    }
    return Files.readString(root.resolve("c.md"));
  }
}
