package dev.hqlbook.eval;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.check.Checked;
import dev.hqlbook.diagnostic.DiagnosticText;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Phase;
import dev.hqlbook.diagnostic.Stopped;
import dev.hqlbook.host.Limits;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.Printer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A program that checks gives a value of its type or a diagnostic, and never a Java exception. For
 * a longer search, set {@code -Dsoundness.seeds} to a larger number.
 */
class SoundnessTest {
  private static final int STATEMENTS = 3000;

  private final Session session = new Session(200_000, new Limits(5000, 50_000));
  private final List<String> history = new ArrayList<>();
  private final List<String> faults = new ArrayList<>();

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("soundness.seeds", 6));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void whatChecksRunsAndHasItsType(long seed) {
    ProgramGenerator generator = new ProgramGenerator(seed);
    if (seed % 2 == 0) {
      session.evaluate(ProgramGenerator.PRELUDE);
    } else {
      session.modules.put("own", "module own\n" + ProgramGenerator.PRELUDE);
      session.evaluate("from own import *");
    }
    session.modules.putAll(ProgramGenerator.MODULES);
    session.evaluate(ProgramGenerator.IMPORTS);
    for (String value : ProgramGenerator.SEEDS) {
      assertTrue(bind(generator, nextName() + " = " + value), value + faults);
    }
    Guard.call(
        session,
        () -> {
          for (int i = 0; i < STATEMENTS; i++) {
            bind(generator, generator.statements(nextName()));
          }
          return history;
        });
    assertEquals("", String.join("\n\n", faults));
    assertTrue(history.size() > STATEMENTS / 10, "too few programs check: " + history.size());
  }

  /** Whether the binding checked and ran, so that later ones may build on it. */
  private boolean bind(ProgramGenerator generator, String binding) {
    String name = nextName();
    try {
      Checked checked = session.check(binding + "\n" + name);
      checked.diagnostics().forEach(DiagnosticText::of);
      if (!checked.ok()) {
        return false;
      }
      session.run(
          checked,
          value -> {
            String printed = Printer.of(value);
            if (!Inhabits.test(value, checked.type())) {
              throw new IllegalStateException(printed + " is no " + checked.type());
            }
          });
    } catch (Failure failure) {
      DiagnosticText.of(failure.toDiagnostic(Phase.EXECUTE, false));
      return false;
    } catch (Stopped tooLong) {
      return false;
    } catch (RuntimeException e) {
      faults.add(
          withWhatItUses(binding)
              + "\n  "
              + e
              + " at "
              + List.of(e.getStackTrace()).stream().limit(2).toList());
      return false;
    }
    history.add(binding);
    generator.learn(name);
    return true;
  }

  private String nextName() {
    return "v" + history.size();
  }

  private String withWhatItUses(String statement) {
    String program = statement;
    for (int i = history.size() - 1; i >= 0; i--) {
      if (List.of(program.split("\\W+", -1)).contains("v" + i)) {
        program = history.get(i) + "\n" + program;
      }
    }
    return program;
  }
}
