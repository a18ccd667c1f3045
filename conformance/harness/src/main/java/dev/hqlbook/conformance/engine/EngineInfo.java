package dev.hqlbook.conformance.engine;

import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;

/**
 * An engine's name, version and features.
 *
 * @param version empty if unknown
 * @param features those of {@link Features}, and any that a book names; sorted
 */
public record EngineInfo(String name, String version, Set<String> features) {
  public EngineInfo {
    features = Collections.unmodifiableSet(new TreeSet<>(features));
  }
}
