package dev.hqlbook.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hqlbook.Hql;
import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.RunOptions;
import dev.hqlbook.check.Checked;
import dev.hqlbook.check.module.ModuleFinder;
import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.engine.memory.InProcessEngine;
import dev.hqlbook.conformance.transcript.ShellCommand;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.eval.Interpreter;
import dev.hqlbook.library.Catalog;
import dev.hqlbook.plan.Planner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** The book leaves nothing out. {@link BookSuiteTest} shows that what it says is true. */
class BookCompletenessTest {
  private final Book book = Book.read(Path.of("../../book"));

  @Test
  void everyBuiltinIsUsedByAnExampleThatSucceeds() {
    Set<String> used = new HashSet<>();
    for (Example example : book.examples()) {
      List<Step> steps = example.steps();
      if (steps.stream().allMatch(step -> step.expected().output().status() != 1)) {
        used.addAll(uses(example.program() == null ? "" : example.program().content()));
        steps.forEach(step -> used.addAll(uses(step.command() == null ? "" : step.command())));
      }
    }
    Set<String> missing = new TreeSet<>();
    for (Builtin builtin : Catalog.STANDARD.all()) {
      String use = builtin.has(Builtin.Trait.FIELD) ? "." + builtin.name() : builtin.name();
      if (!used.contains(use)) {
        missing.add(use);
      }
    }
    assertEquals(Set.of(), missing, "built-ins with no example");
  }

  @Test
  void everyOverloadIsChosenByAnExampleThatSucceeds() {
    Set<String> chosen = new HashSet<>();
    for (Example example : book.examples()) {
      for (Step step : example.steps()) {
        if (step.expected().output().status() == 0) {
          programs(example, step).forEach(program -> chosen.addAll(signatures(example, program)));
        }
      }
    }
    Set<String> missing = new LinkedHashSet<>();
    for (Builtin builtin : Catalog.STANDARD.all()) {
      // `validate` has no overloads to try: its input says whether it reads one value or each.
      if (!builtin.isConstant() && !builtin.has(Builtin.Trait.READS_RECORD)) {
        missing.addAll(builtin.signatures());
      }
    }
    missing.removeAll(chosen);
    assertEquals("", String.join("\n", missing), "signatures with no example");
  }

  @Test
  void everyKindOfDiagnosticIsExpectedByAnExample() {
    StringBuilder errors = new StringBuilder();
    for (Example example : book.examples()) {
      example.steps().forEach(step -> errors.append(step.expected().output().stderr().text()));
    }
    List<String> missing = new ArrayList<>();
    // An `effect` quotes a seed that differs in each run, so SeedReportTest holds its text.
    for (Kind kind : EnumSet.complementOf(EnumSet.of(Kind.EFFECT))) {
      if (errors.indexOf("[" + kind.label() + "]: ") < 0
          && errors.indexOf("\"kind\":\"" + kind.label() + "\"") < 0) {
        missing.add(kind.label());
      }
    }
    assertEquals(List.of(), missing, "kinds with no example");
  }

  @Test
  void theReferenceEngineSkipsNoExample() {
    try (InProcessEngine engine = new InProcessEngine()) {
      List<String> skipped =
          book.examples().stream()
              .filter(e -> e.skip() != null || !engine.info().features().containsAll(e.needs()))
              .map(Example::id)
              .toList();
      assertEquals(List.of(), skipped);
    }
  }

  /** The programs that a step runs: its fence, a file, or the argument of {@code hql}. */
  private static List<String> programs(Example example, Step step) {
    List<String> programs = new ArrayList<>();
    for (ShellCommand command : step.pipeline().commands()) {
      List<String> words = command.arguments();
      if (command.kind() == ShellCommand.Kind.ENGINE
          && Collections.disjoint(words, List.of("check", "plan", "help", "q"))) {
        for (String word : words) {
          programs.add(Objects.requireNonNullElse(file(example, word), word));
        }
      }
    }
    return programs;
  }

  private static String file(Example example, String path) {
    return example.inputs().stream()
        .filter(input -> input.path().equals(path))
        .map(input -> input.content().text())
        .findFirst()
        .orElse(null);
  }

  /** The signatures that the calls of a program choose; none if the text is no sound program. */
  private static Set<String> signatures(Example example, String program) {
    Checked checked =
        new Interpreter(ModuleFinder.NONE, new Planner())
            .check(new Source(example.id(), program), RunOptions.NONE);
    return checked.ok() ? checked.builtinSignatures() : Set.of();
  }

  /** What a program calls or names, each field as {@code .name}, and {@code module.name}. */
  private static Set<String> uses(String program) {
    Set<String> uses = new HashSet<>();
    String last = "";
    String beforeLast = "";
    for (Hql.Lexeme lexeme : Hql.tokens(program)) {
      String text = program.substring(lexeme.start(), lexeme.end());
      if (lexeme.style() == Hql.Style.BUILTIN || lexeme.style() == Hql.Style.TYPE) {
        uses.add(text);
      }
      if (last.equals(".")) {
        uses.add("." + text);
        uses.add(beforeLast + "." + text);
      }
      beforeLast = last;
      last = text;
    }
    return uses;
  }
}
