package dev.hqlbook.conformance.mutation;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.pitest.mutationtest.build.InterceptorParameters;
import org.pitest.mutationtest.build.InterceptorType;
import org.pitest.mutationtest.build.ProjectMutationInterceptor;
import org.pitest.mutationtest.build.ProjectMutationInterceptorFactory;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.plugin.Feature;

/** Draws mutants uniformly and without replacement, whether or not an example reaches them. */
public final class Sample implements ProjectMutationInterceptorFactory, ProjectMutationInterceptor {
  @Override
  public String description() {
    return "A seeded sample of the mutants";
  }

  @Override
  public Feature provides() {
    return Feature.named("sample").withOnByDefault(true).withDescription(description());
  }

  @Override
  public ProjectMutationInterceptor createInterceptor(InterceptorParameters parameters) {
    return this;
  }

  @Override
  public InterceptorType type() {
    return InterceptorType.FILTER;
  }

  @Override
  public Collection<MutationDetails> intercept(Collection<MutationDetails> all) {
    long seed = Long.parseLong(System.getProperty("mutation.seed"));
    int size = Math.min(all.size(), Integer.parseInt(System.getProperty("mutation.sample")));
    List<MutationDetails> mutants = new ArrayList<>(all);
    mutants.sort(Comparator.comparing(MutationDetails::getId));
    Collections.shuffle(mutants, new Random(seed));
    System.out.printf("Seed %d draws %d of %d mutants%n", seed, size, all.size());
    return mutants.subList(0, size);
  }
}
