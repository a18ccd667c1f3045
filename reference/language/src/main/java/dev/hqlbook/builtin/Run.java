package dev.hqlbook.builtin;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.host.Host;
import dev.hqlbook.io.Io;
import dev.hqlbook.value.convert.Rules;
import java.time.Instant;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * The state that all built-in calls share during one run of a program.
 *
 * @param variableRead hears the name and value of each environment variable that the program reads
 * @param usedKeys the keys and fields that the program names, as a hint to decoders
 * @param rules runs the rules of the program's contracts
 * @param startedAt the host's time when the run began
 */
public record Run(
    Io io,
    RunOptions invocation,
    BiConsumer<String, String> variableRead,
    Set<String> usedKeys,
    Rules rules,
    long startedAt) {
  /** The environment variable that sets {@link #partBytes}. */
  public static final String PART_BYTES = "HQL_PART_BYTES";

  public Run(Io io, RunOptions invocation, BiConsumer<String, String> variableRead) {
    this(io, invocation, variableRead, Set.of(), Rules.NONE, io.host().now());
  }

  /** This run, of a program that names these keys and has these rules. */
  public Run of(Set<String> keys, Rules programRules) {
    return new Run(io, invocation, variableRead, keys, programRules, startedAt);
  }

  /** Whether it runs as the reference does: on one thread, with no plan and no hints. */
  public boolean isPlain() {
    return partBytes() == 0;
  }

  /** The size of the parts in which a plan reads a file. See {@code book/language/planner.md}. */
  public int partBytes() {
    if (invocation.plain()) {
      return 0;
    }
    String stated = host().environment().get(PART_BYTES);
    if (stated == null) {
      return 1 << 18;
    } else if (stated.length() > 8
        || stated.isEmpty()
        || !stated.chars().allMatch(c -> c >= '0' && c <= '9')) {
      throw new Failure(
          Kind.INVALID_ARGUMENT, PART_BYTES + " is a number of bytes, not `" + stated + "`");
    }
    return Integer.parseInt(stated);
  }

  public Host host() {
    return io.host();
  }

  /** The time of the whole run: that of {@code --now}, or else when it began. */
  public Instant now() {
    Instant fixed = invocation.now();
    return fixed != null ? fixed : Instant.ofEpochMilli(startedAt);
  }

  /** Under {@code --report collect}, reports an element's placed failure; otherwise throws it. */
  public void recover(Failure failure) {
    if (!invocation.collects()) {
      throw failure;
    }
    io.report(failure);
  }
}
