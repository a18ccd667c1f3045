package dev.hqlbook.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.builtin.Run;
import dev.hqlbook.builtin.RunOptions;
import dev.hqlbook.diagnostic.Severity;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.host.MemoryHost;
import dev.hqlbook.session.Driver;
import dev.hqlbook.session.DriverOptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Generated pipelines give the same output, files and diagnostics with and without a plan. */
class DifferentialTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 1200);
  private static final long SEED = Long.getLong("fuzz.seed", 0) * 1_000_000;

  private record Outcome(boolean ok, String output, String errors, Map<String, String> files) {}

  @Test
  void aPlanChangesNothing() throws IOException {
    int passed = 0;
    int failed = 0;
    for (long seed = SEED; seed < SEED + ROUNDS; seed++) {
      PipelineCase generated = PipelineCase.of(seed);
      Outcome plain = run(generated, 0);
      int partBytes = List.of(1, 9, 70, 400, 1 << 18).get((int) (seed % 5));
      assertEquals(plain, run(generated, partBytes), "seed " + seed + "\n" + generated.program());
      passed += plain.ok ? 1 : 0;
      failed += plain.errors.startsWith("evaluation") ? 1 : 0;
    }
    assertTrue(passed > ROUNDS / 2, "only " + passed + " programs ran to their end");
    assertTrue(failed > ROUNDS / 10, "only " + failed + " programs failed while running");
    assertTrue(
        passed + failed > ROUNDS * 9 / 10, "only " + (passed + failed) + " programs checked");
  }

  private static Outcome run(PipelineCase generated, int partBytes) throws IOException {
    MemoryHost.Builder builder = MemoryHost.builder().variable(Run.PART_BYTES, "" + partBytes);
    generated.files().forEach(builder::file);
    MemoryHost host = builder.build();
    DriverOptions options =
        new DriverOptions(
            RunOptions.NONE, "", Formats.HQL, false, false, Severity.WARNING, List.of(), false);
    boolean ok = new Driver(host, options).run("<expression>", generated.program());
    Map<String, String> files = new TreeMap<>();
    for (String name : PipelineCase.OUTPUTS) {
      Path file = host.workingDirectory().resolve(name);
      if (Files.exists(file)) {
        files.put(name, new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1));
      }
    }
    return new Outcome(ok, host.output(), host.errors(), files);
  }
}
