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
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Damages the book's programs at random. Whatever comes of it, the parser and the checker answer
 * with diagnostics that can be printed. For a longer search, set {@code -Dfuzz.rounds}.
 */
class ParserFuzzTest {
  private static final List<String> STRAYS =
      List.of(
          "\n", "\"", "\\", "😀", "\0", "-", ".", "1e", "<", ">", "...", "_", "{:}", ":=", "fork {",
          "//", "\r");

  private final Random random = new Random(Long.getLong("fuzz.seed", 1));
  private final List<List<String>> programs =
      fences("hql").stream()
          .map(ParserFuzzTest::pieces)
          .filter(pieces -> !pieces.isEmpty())
          .toList();
  private final Map<String, String> modules = modulesOfTheBook();

  @Test
  void aDamagedProgramGetsDiagnosticsAndNoException() {
    assertFalse(programs.isEmpty());
    Session session = new Session();
    session.modules.putAll(modules);
    Guard.call(
        session,
        () -> {
          for (int round = Integer.getInteger("fuzz.rounds", 20_000); round > 0; round--) {
            check(session, damaged(pick(programs)));
          }
          return session;
        });
  }

  @Test
  void aDamagedModuleGetsDiagnosticsAndNoException() {
    assertFalse(modules.isEmpty());
    Session session = new Session();
    List<String> names = List.copyOf(modules.keySet());
    Guard.call(
        session,
        () -> {
          for (int round = Integer.getInteger("fuzz.rounds", 20_000) / 4; round > 0; round--) {
            String name = pick(names);
            session.modules.putAll(modules);
            session.modules.put(name, damaged(pieces(modules.get(name))));
            check(session, "from " + name + " import *");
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
      throw new AssertionError(program + "\n" + session.modules, e);
    }
  }

  private String damaged(List<String> program) {
    List<String> pieces = new ArrayList<>(program);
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

  private static Map<String, String> modulesOfTheBook() {
    Map<String, String> all = new TreeMap<>();
    for (String text : fences("hql file=lib/.*")) {
      all.putIfAbsent(text.split("\\s", -1)[1], text);
    }
    return all;
  }

  /** The content of the book's fences whose info string matches. */
  private static List<String> fences(String info) {
    List<String> all = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Path.of("../../book"))) {
      for (Path chapter : files.filter(f -> f.toString().endsWith(".md")).sorted().toList()) {
        Stream.of(Files.readString(chapter).split("```", -1))
            .map(fence -> fence.split("\n", 2))
            .filter(fence -> fence.length == 2 && fence[0].matches(info))
            .forEach(fence -> all.add(fence[1]));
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
