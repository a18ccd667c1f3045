package dev.hqlbook.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.builtin.Run;
import dev.hqlbook.cli.Cli;
import dev.hqlbook.host.SystemHost;
import dev.hqlbook.spark.driver.SparkUse;
import dev.hqlbook.spark.driver.Trace;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What a command did on Spark, in a folder on the disk and with small splits. */
record DiskRun(int status, String output, String errors, Trace trace) {
  static DiskRun of(Path folder, boolean parts, String program) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Trace trace = new Trace();
    try (SystemHost host =
        new SystemHost(folder, InputStream.nullInputStream(), out, err) {
          @Override
          public Map<String, String> environment() {
            return Map.of(Run.PART_BYTES, "7");
          }
        }) {
      int status =
          Cli.run(
              List.of(program), new SparkHost(host, new SparkUse(LocalRun.CLUSTER, parts, trace)));
      return new DiskRun(status, out.toString(UTF_8), err.toString(UTF_8), trace);
    }
  }

  /** The output of a run that succeeded with its pipelines on Spark. */
  String outputOfTasks() {
    assertEquals("", errors);
    assertEquals(List.of(), trace.repeated());
    assertTrue(trace.finished() > 0, "no pipeline ran on Spark");
    return output;
  }
}
