package dev.hqlbook.conformance.mutation;

import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.pitest.classpath.CodeSource;
import org.pitest.mutationtest.build.MutationGrouper;
import org.pitest.mutationtest.build.MutationGrouperFactory;
import org.pitest.mutationtest.engine.MutationDetails;

/** Has all mutants share a warm JVM, but for those in code that only a new JVM would run. */
final class SharedJvm implements MutationGrouperFactory {
  @Override
  public String description() {
    return "One JVM for many classes";
  }

  @Override
  public MutationGrouper makeFactory(
      Properties properties, CodeSource code, int threads, int size) {
    return (classes, mutants) -> {
      List<List<MutationDetails>> groups = new ArrayList<>();
      mutants.stream().filter(SharedJvm::runsOnce).map(List::of).forEach(groups::add);
      groups.add(mutants.stream().filter(mutant -> !runsOnce(mutant)).toList());
      groups.removeIf(List::isEmpty);
      return groups;
    };
  }

  private static boolean runsOnce(MutationDetails mutant) {
    return mutant.getTestsInOrder().size() == 1
        && mutant.getTestsInOrder().get(0).getName().endsWith(BookAsTests.FIRST_RUN);
  }
}
