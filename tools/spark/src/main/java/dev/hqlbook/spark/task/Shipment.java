package dev.hqlbook.spark.task;

import dev.hqlbook.builtin.RunOptions;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.host.Limits;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.spark.wire.RecordTrees;
import dev.hqlbook.syntax.Statement;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * What the driver broadcasts for one evaluation of a pipeline. A JVM makes one {@link Replica} of
 * it.
 */
public final class Shipment implements Serializable {
  /**
   * A program as it was parsed, with its text and that of its modules.
   *
   * @param preamble the imports that the project's configuration adds
   */
  public record Program(
      List<Statement> statements,
      Map<String, Source> modules,
      List<Statement.Import> preamble,
      RunOptions options) {}

  /**
   * The values that a pipeline's steps take from outside, encoded.
   *
   * @param globals by the position of the statement that binds each
   * @param recomputed the positions of those that the workers evaluate again, such as functions
   * @param locals by their slot in the frame
   * @param otherSides for the joins that look up, by the position of the step
   */
  public record Bindings(
      Map<Integer, byte[]> globals,
      Set<Integer> recomputed,
      int frameSize,
      Map<Integer, byte[]> locals,
      Map<Integer, byte[]> otherSides) {}

  /**
   * All that the workers are told.
   *
   * @param placement the position of the pipeline in the program's plan
   * @param variables the few environment variables that pure code may depend on
   */
  public record Contents(
      Program program,
      int placement,
      Bindings bindings,
      String zone,
      Map<String, String> variables,
      long now,
      Limits limits) {}

  private final byte[] contents;
  private final @Nullable SerializableConfiguration hadoop;
  private transient @Nullable Replica replica;

  /** {@code hadoop} is null if every file is local. */
  public Shipment(Contents contents, @Nullable SerializableConfiguration hadoop) {
    this.contents = RecordTrees.encode(contents);
    this.hadoop = hadoop;
  }

  synchronized Replica replica() {
    if (replica == null) {
      replica =
          Guard.call(
              new WorkerHost("UTC", Map.of(), 0, Limits.DEFAULT, () -> false),
              () -> new Replica(RecordTrees.decode(contents, Contents.class), hadoop));
    }
    return replica;
  }
}
