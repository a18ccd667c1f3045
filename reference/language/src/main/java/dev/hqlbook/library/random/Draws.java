package dev.hqlbook.library.random;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Run;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The random state of one evaluation: its seed, a generator for each call site, and the counter of
 * its UUIDs. See {@code book/library/random.md}.
 */
final class Draws {
  /** The site whose first word starts the UUID counter. No program is long enough to have it. */
  private static final long COUNTER_SITE = -1;

  private static final int COUNTER_START_SHIFT = 23;

  private final IdentityHashMap<Call.Site, Long> offsets = new IdentityHashMap<>();

  /** Calls at one offset of two modules share a generator, since two would draw the same. */
  private final Map<Long, ChaCha12> generators = new HashMap<>();

  private @Nullable Long seed;
  private @Nullable Long counter;

  private Draws() {}

  /** The generator that the call's site keeps through the evaluation. */
  static ChaCha12 ofSite(Call call) {
    Draws draws = of(call.run());
    return draws.generators.computeIfAbsent(
        draws.offset(call), site -> new ChaCha12(draws.seed(call.run()), site));
  }

  /** A new generator, for a call with a seed of its own. */
  static ChaCha12 seeded(Call call, long seed) {
    return new ChaCha12(seed, of(call.run()).offset(call));
  }

  /** The counter for the evaluation's next version 7 UUID. */
  static long nextCount(Run run) {
    Draws draws = of(run);
    draws.counter =
        draws.counter == null
            ? new ChaCha12(draws.seed(run), COUNTER_SITE).word() >>> COUNTER_START_SHIFT
            : draws.counter + 1;
    return draws.counter;
  }

  private static Draws of(Run run) {
    return run.io().shared(Draws.class, Draws::new);
  }

  private long seed(Run run) {
    seed = seed == null ? run.invocation().seed() : seed;
    if (seed == null) {
      seed = run.host().seed();
      String repeat = "`--seed " + seed + "` repeats this evaluation";
      run.io().inform(Kind.EFFECT, "the evaluation seed is " + seed + "; " + repeat);
    }
    return seed;
  }

  /** A draw with a seed is pure, so a plan may make it on any thread. */
  private synchronized Long offset(Call call) {
    return offsets.computeIfAbsent(call.site(), site -> utf8Offset(site.span()));
  }

  private static long utf8Offset(Span span) {
    String before = span.source().text().substring(0, span.start());
    return before.getBytes(StandardCharsets.UTF_8).length;
  }
}
