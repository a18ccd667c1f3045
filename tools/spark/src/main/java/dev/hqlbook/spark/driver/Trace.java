package dev.hqlbook.spark.driver;

import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.format.json.JsonText;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** What really happened to the pipelines that were planned for Spark. */
public final class Trace {
  private final AtomicLong tasks = new AtomicLong();
  private final AtomicLong finished = new AtomicLong();
  private final List<String> repeated = new CopyOnWriteArrayList<>();

  void finish(long taskCount) {
    tasks.addAndGet(taskCount);
    finished.incrementAndGet();
  }

  void repeat(Span place, String reason) {
    repeated.add(place.location() + ": " + reason);
  }

  /** How many pipelines got their values from tasks. */
  public long finished() {
    return finished.get();
  }

  /** Why each of the others was run on the driver after all. */
  public List<String> repeated() {
    return List.copyOf(repeated);
  }

  /** One line of JSON. */
  public String toJson() {
    List<Value> reasons = repeated.stream().<Value>map(StringValue::new).toList();
    return JsonText.compact(
        DataRecord.of(
            Map.of(
                "on_spark", new IntValue(finished.get()),
                "tasks", new IntValue(tasks.get()),
                "on_driver", new ListValue(reasons))));
  }
}
