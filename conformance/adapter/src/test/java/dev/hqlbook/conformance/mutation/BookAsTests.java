package dev.hqlbook.conformance.mutation;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.pitest.classinfo.ClassByteArraySource;
import org.pitest.help.PitHelpError;
import org.pitest.testapi.AbstractTestUnit;
import org.pitest.testapi.Configuration;
import org.pitest.testapi.Description;
import org.pitest.testapi.ResultCollector;
import org.pitest.testapi.TestGroupConfig;
import org.pitest.testapi.TestPluginFactory;
import org.pitest.testapi.TestSuiteFinder;
import org.pitest.testapi.TestUnit;
import org.pitest.testapi.TestUnitFinder;

/**
 * Gives PIT a test for each example, so that a mutant meets only the examples that reach it.
 * Through JUnit, each of them would run the whole test factory again.
 */
public final class BookAsTests implements TestPluginFactory, Configuration {
  /**
   * The whole book in a new JVM. PIT takes coverage in name order, so this runs first, and is the
   * only test of code that runs once, such as the declarations of the built-ins.
   */
  static final String FIRST_RUN = "(first run)";

  @Override
  public String name() {
    return "book";
  }

  @Override
  public String description() {
    return "The book's examples as tests";
  }

  @Override
  public Configuration createTestFrameworkConfiguration(
      TestGroupConfig groups,
      ClassByteArraySource source,
      Collection<String> excludedRunners,
      Collection<String> includedMethods) {
    return this;
  }

  @Override
  public TestUnitFinder testUnitFinder() {
    return (type, listener) -> type == BookAsTests.class ? tests() : List.of();
  }

  @Override
  public TestSuiteFinder testSuiteFinder() {
    return type -> List.of();
  }

  @Override
  public Optional<PitHelpError> verifyEnvironment() {
    return Optional.empty();
  }

  private static List<TestUnit> tests() {
    Trials trials = new Trials();
    List<TestUnit> tests = new ArrayList<>();
    tests.add(test(FIRST_RUN, trials::firstRun));
    trials.examples().forEach(e -> tests.add(test(e.id(), () -> trials.run(e))));
    return tests;
  }

  private static TestUnit test(String name, Supplier<Optional<String>> failure) {
    return new AbstractTestUnit(new Description(name, BookAsTests.class)) {
      @Override
      public void execute(ResultCollector results) {
        results.notifyStart(getDescription());
        failure
            .get()
            .ifPresentOrElse(
                why -> results.notifyEnd(getDescription(), new AssertionError(why)),
                () -> results.notifyEnd(getDescription()));
      }
    };
  }
}
