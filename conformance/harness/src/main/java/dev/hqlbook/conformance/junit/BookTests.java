package dev.hqlbook.conformance.junit;

import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.Chapter;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.report.VerdictText;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Runner;
import dev.hqlbook.conformance.run.Selection;
import dev.hqlbook.conformance.run.SettingsCheck;
import dev.hqlbook.conformance.run.Shard;
import dev.hqlbook.conformance.run.Verdict;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicNode;

/**
 * A book as JUnit tests: a container per chapter, and a test per example that an IDE opens at its
 * line of Markdown.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicNode&gt; book() {
 *   return BookTests.of("docs");
 * }
 * </pre>
 *
 * <p>JUnit closes the stream, and with it the engine. A book that is missing or wrong, or has no
 * example to run, fails the factory.
 */
public final class BookTests {
  private BookTests() {}

  /** The examples whose ids match one of the globs, or all, on the book's default engine. */
  public static Stream<DynamicNode> of(String path, String... globs) {
    Book book = Book.read(Path.of(path));
    List<Example> examples = new Selection(List.of(globs), List.of(), Shard.WHOLE).of(book);
    EngineConfig engine = book.config().engine(book.config().defaultEngine());
    SettingsCheck.checkFeatures(List.of(book), engine);
    return of(new Runner(book, engine, Runner.DEFAULT_TIMEOUT), examples);
  }

  /** These examples of the runner's book, on its engine. Closing the stream closes the runner. */
  public static Stream<DynamicNode> of(Runner runner, List<Example> examples) {
    if (examples.stream().allMatch(example -> runner.skip(example).isPresent())) {
      runner.close();
      Assertions.fail(runner.book().path() + ": no example was run, because all were skipped");
    }
    Set<String> ids = new HashSet<>();
    examples.forEach(example -> ids.add(example.id()));
    return runner.book().chapters().stream()
        .filter(chapter -> chapter.examples().stream().map(Example::id).anyMatch(ids::contains))
        .map(chapter -> container(runner, chapter, ids))
        .onClose(runner::close);
  }

  private static DynamicNode container(Runner runner, Chapter chapter, Set<String> ids) {
    return dynamicContainer(
        chapter.path(),
        source(chapter.file(), 1),
        chapter.examples().stream()
            .filter(example -> ids.contains(example.id()))
            .map(
                e ->
                    dynamicTest(
                        e.id(),
                        source(e.location().file(), e.location().line()),
                        () -> check(runner.run(e)))));
  }

  private static URI source(Path file, int line) {
    return URI.create(file.toAbsolutePath().normalize().toUri() + "?line=" + line);
  }

  private static void check(Result result) {
    if (result.verdict() instanceof Verdict.Skipped skipped) {
      Assumptions.abort(skipped.reason());
    } else if (result.verdict().kind().failed()) {
      Assertions.fail(result.id() + "\n" + VerdictText.of(result));
    }
  }
}
