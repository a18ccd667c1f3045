package dev.hqlbook.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.hqlbook.conformance.bless.Blessing;
import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.engine.memory.InProcessEngine;
import dev.hqlbook.conformance.report.Report;
import dev.hqlbook.conformance.report.VerdictText;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Runner;
import dev.hqlbook.conformance.run.Tally;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A book in memory, in the folder {@code b}, whose programs are for the {@link Toy}. */
public final class ToyBook {
  public final Path root = Jimfs.newFileSystem(Configuration.unix()).getPath("b");
  private Duration timeout = Runner.DEFAULT_TIMEOUT;

  /** A book of one chapter, {@code c.md}. */
  public static ToyBook of(String chapter) {
    return new ToyBook().with("c.md", chapter);
  }

  /** A program, and a text fence with these lines from line 6 on. */
  public static String example(String program, String expected) {
    return "```hql\n" + program + "\n```\n\n```text\n" + expected + "```\n";
  }

  public ToyBook with(String path, String text) {
    try {
      Files.createDirectories(root.resolve(path).getParent());
      Files.writeString(root.resolve(path), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public ToyBook timingOutAfter(Duration time) {
    timeout = time;
    return this;
  }

  public String text() {
    try {
      return Files.readString(root.resolve("c.md"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Book read() {
    return Book.read(root);
  }

  public Runner runner() {
    Book book = read();
    return new Runner(
        book, book.config().engine("reference"), new InProcessEngine(Toy::run, Map.of()), timeout);
  }

  public Report report() {
    try (Runner runner = runner()) {
      return Report.of(runner, runner.run(runner.book().examples(), 2, result -> true));
    }
  }

  public List<Result> run() {
    return report().results();
  }

  /** All that the run says against the book. */
  public String failures() {
    return run().stream().map(VerdictText::of).collect(Collectors.joining());
  }

  public void assertPasses() {
    List<Result> results = run();
    assertFalse(results.isEmpty(), "the book has no example");
    assertEquals("", results.stream().map(VerdictText::of).collect(Collectors.joining()));
    assertEquals(results.size(), Tally.of(results).passed());
  }

  public Blessing bless() {
    try (Runner runner = runner()) {
      return Blessing.apply(runner, runner.book().examples(), 2);
    }
  }
}
