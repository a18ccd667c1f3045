package dev.hqlbook.spark;

import dev.hqlbook.builtin.Run;
import dev.hqlbook.cli.Cli;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.EngineInfo;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.engine.Setup;
import dev.hqlbook.conformance.engine.memory.InProcessEngine;
import dev.hqlbook.spark.driver.Cluster;
import dev.hqlbook.spark.driver.SparkUse;
import dev.hqlbook.spark.driver.Trace;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The engine behind {@code hql-spark --jsonl}. The harness opens one session for each example, one
 * after another, so a line of the trace stands for an example.
 */
final class SparkEngine implements Engine {
  private final OutputStream traces;
  private final Engine inMemory;
  private @Nullable Trace trace;

  SparkEngine(Cluster cluster, OutputStream traces) {
    this.traces = traces;
    // No example should have to wait for Spark to start.
    cluster.hadoop();
    this.inMemory =
        new InProcessEngine(
            (arguments, host) ->
                Cli.run(arguments, new SparkHost(host, new SparkUse(cluster, false, trace()))),
            Map.of(Run.PART_BYTES, "7"));
  }

  @Override
  public EngineInfo info() {
    EngineInfo reference = inMemory.info();
    return new EngineInfo("spark", reference.version(), reference.features());
  }

  @Override
  public Session open(Setup setup) {
    endTrace();
    return inMemory.open(setup);
  }

  @Override
  public void close() {
    endTrace();
    inMemory.close();
  }

  private synchronized Trace trace() {
    if (trace == null) {
      trace = new Trace();
    }
    return trace;
  }

  private synchronized void endTrace() {
    Trace last = trace;
    trace = null;
    try {
      if (last != null) {
        traces.write((last.toJson() + "\n").getBytes(StandardCharsets.UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
