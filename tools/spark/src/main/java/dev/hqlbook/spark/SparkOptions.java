package dev.hqlbook.spark;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options that {@code hql-spark} takes before those of {@code hql}. See {@code
 * book/cli/spark.md}.
 *
 * @param trace the file to which a line about each run is added, or null
 * @param rest the arguments of {@code hql}
 */
record SparkOptions(
    @Nullable String master, boolean parts, @Nullable String trace, List<String> rest) {
  static final String HELP =
      """
      usage: hql-spark [--master URL] [--parts] [--trace FILE] ARGUMENT...

      Runs hql with its pipelines on Apache Spark. These options come first:
        --master URL   the cluster; by default local[*], which is this machine
        --parts        a sink to file(PATH) writes a new folder of part files
        --trace FILE   add a line of JSON that says what ran as tasks

      The other arguments are those of hql:

      """;

  /** A command line that cannot be obeyed. */
  static final class Misuse extends RuntimeException {
    Misuse(String message) {
      super(message);
    }
  }

  static SparkOptions parse(List<String> arguments) {
    Deque<String> words = new ArrayDeque<>(arguments);
    Map<String, String> values = new HashMap<>();
    boolean parts = false;
    while (!words.isEmpty() && words.element().matches("(?s)--parts|--(master|trace)(=.*)?")) {
      String[] option = words.remove().split("=", 2);
      if (option[0].equals("--parts")) {
        parts = true;
      } else if (option.length == 1 && words.isEmpty()) {
        throw new Misuse(option[0] + " needs a value");
      } else {
        values.put(option[0], option.length == 1 ? words.remove() : option[1]);
      }
    }
    return new SparkOptions(
        values.get("--master"), parts, values.get("--trace"), List.copyOf(words));
  }
}
