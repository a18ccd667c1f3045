package dev.hqlbook.syntax;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.check.Checked;
import dev.hqlbook.diagnostic.DiagnosticText;
import dev.hqlbook.diagnostic.SourceDiagnostic;
import dev.hqlbook.eval.Session;
import dev.hqlbook.runtime.Guard;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Damages the book's programs at random. Whatever comes of it, the parser and the checker answer
 * with diagnostics that can be printed. For a longer search, set {@code -Dfuzz.rounds}.
 */
class ParserFuzzTest {
  private static final List<String> STRAYS =
      List.of(
          "\n", "\"", "\\", "😀", "\0", "-", ".", "1e", "<", ">", "...", "_", "{:}", "//", "\r");

  private final Random random = new Random(1);
  private final List<List<String>> programs = programsOfTheBook();

  @Test
  void aDamagedProgramGetsDiagnosticsAndNoException() {
    assertFalse(programs.isEmpty());
    Session session = new Session();
    Guard.call(
        session,
        () -> {
          for (int round = Integer.getInteger("fuzz.rounds", 20_000); round > 0; round--) {
            check(session, damaged());
          }
          return session;
        });
  }

  private static void check(Session session, String program) {
    try {
      Checked checked = session.check(program);
      for (SourceDiagnostic diagnostic : checked.diagnostics()) {
        assertTrue(DiagnosticText.of(diagnostic).contains("^"), program);
      }
    } catch (RuntimeException | StackOverflowError e) {
      throw new AssertionError(program, e);
    }
  }

  private String damaged() {
    List<String> pieces = new ArrayList<>(pick(programs));
    for (int edits = 1 + random.nextInt(3); edits > 0 && !pieces.isEmpty(); edits--) {
      int at = random.nextInt(pieces.size());
      switch (random.nextInt(6)) {
        case 0 -> pieces.remove(at);
        case 1 -> pieces.add(at, pick(STRAYS));
        case 2 -> pieces.add(at, pick(pick(programs)));
        case 3 -> pieces.set(at, pick(pick(programs)));
        case 4 -> pieces.set(at, pick(pieces));
        default -> pieces.subList(at, pieces.size()).clear();
      }
    }
    return String.join("", pieces);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<List<String>> programsOfTheBook() {
    List<List<String>> all = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Path.of("../../book"))) {
      for (Path chapter : files.filter(f -> f.toString().endsWith(".md")).sorted().toList()) {
        Stream.of(Files.readString(chapter).split("```", -1))
            .filter(fence -> fence.startsWith("hql\n"))
            .map(fence -> pieces(fence.substring(4)))
            .filter(pieces -> !pieces.isEmpty())
            .forEach(all::add);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return all;
  }

  /** Each token with the space before it. */
  private static List<String> pieces(String program) {
    List<String> pieces = new ArrayList<>();
    int end = 0;
    for (Token token : Lexer.tokens(program)) {
      if (token.end() > end) {
        pieces.add(program.substring(end, token.end()));
        end = token.end();
      }
    }
    return pieces;
  }
}
