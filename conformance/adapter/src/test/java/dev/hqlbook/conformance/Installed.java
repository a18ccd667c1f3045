package dev.hqlbook.conformance;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Lets {@code mvn verify} pass with only a JDK and Maven. {@code .ci/run} installs the rest. */
public final class Installed {
  private Installed() {}

  /** Ends the test as skipped unless the program is on the PATH. */
  public static void assume(String program) {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(bin -> Files.isExecutable(Path.of(bin, program))),
        program + " is not installed");
  }
}
