package dev.hqlbook.spark;

import dev.hqlbook.builtin.Run;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.EngineInfo;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.engine.Setup;
import dev.hqlbook.conformance.engine.memory.InProcessEngine;
import dev.hqlbook.host.Host;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntBiFunction;

/**
 * The engine behind {@code hql-spark --jsonl}. Its parts are so small that the examples' files are
 * split.
 */
final class SparkEngine implements Engine {
  private final Engine inMemory;

  SparkEngine(ToIntBiFunction<List<String>, Host> command) {
    this.inMemory = new InProcessEngine(command, Map.of(Run.PART_BYTES, "7"));
  }

  @Override
  public EngineInfo info() {
    EngineInfo reference = inMemory.info();
    return new EngineInfo("spark", reference.version(), reference.features());
  }

  @Override
  public Session open(Setup setup) {
    return inMemory.open(setup);
  }

  @Override
  public void close() {
    inMemory.close();
  }
}
