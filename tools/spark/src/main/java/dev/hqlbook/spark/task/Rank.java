package dev.hqlbook.spark.task;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.spark.wire.GiveUp;
import dev.hqlbook.spark.wire.TypeTable;
import dev.hqlbook.spark.wire.ValueReader;
import dev.hqlbook.spark.wire.ValueWriter;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.SortKeys;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.util.CollectionAccumulator;
import scala.Tuple2;

/** The key of an element in the shuffle of a sort: what it is ordered by, then its position. */
public final class Rank implements Comparable<Rank>, KryoSerializable, Serializable {
  private static final ThreadLocal<ValueWriter> WRITERS =
      ThreadLocal.withInitial(() -> new ValueWriter(TypeTable.EMPTY, false));
  private static final ThreadLocal<ValueReader> READERS =
      ThreadLocal.withInitial(() -> new ValueReader(TypeTable.EMPTY));

  private transient Value rank = Empty.NONE;
  private long position;

  /** For Kryo. */
  public Rank() {}

  private Rank(Value rank, long position) {
    this.rank = rank;
    this.position = position;
  }

  /** Sends each element under its rank. */
  public static Task.Output<Tuple2<Rank, byte[]>> toRanges(int step) {
    return (task, out) -> {
      UnaryOperator<Value> keyOf = keyFunction(task.replica.call(step), 1);
      SortKeys keys = SortKeys.forSorting();
      return value -> {
        out.accept(
            new Tuple2<>(
                new Rank(keys.rank(keyOf.apply(value)), task.nextPosition()), task.encode(value)));
        return true;
      };
    };
  }

  /**
   * Gives the ranks alone, for Spark to sample. The first key of each kind goes to {@code
   * witnesses}, under its position.
   */
  public static Task.Output<Tuple2<Rank, byte[]>> toSample(
      int step, CollectionAccumulator<Tuple2<Long, byte[]>> witnesses) {
    byte[] nothing = {};
    return (task, out) -> {
      UnaryOperator<Value> keyOf = keyFunction(task.replica.call(step), 1);
      SortKeys keys = SortKeys.forSorting();
      return value -> {
        Value key = keyOf.apply(value);
        int kinds = keys.kindsMet();
        Rank ranked = new Rank(keys.rank(key), task.nextPosition());
        if (keys.kindsMet() > kinds) {
          witnesses.add(new Tuple2<>(ranked.position, WRITERS.get().encode(key)));
        }
        out.accept(new Tuple2<>(ranked, nothing));
        return true;
      };
    };
  }

  /** Fails if keys that each task could order on their own have no order together. */
  public static void requireOneOrder(List<Tuple2<Long, byte[]>> witnesses) {
    SortKeys keys = SortKeys.forSorting();
    witnesses.stream()
        .sorted(Comparator.comparing(Tuple2::_1))
        .forEach(witness -> keys.rank(READERS.get().decode(witness._2())));
  }

  /** The call's function at a position or, if it has none, the identity. */
  static UnaryOperator<Value> keyFunction(Call call, int parameter) {
    return call.site().argumentTypes().size() > parameter
        ? call.function(parameter)::call
        : UnaryOperator.identity();
  }

  @Override
  public int compareTo(Rank other) {
    try {
      int order = SortKeys.compare(rank, other.rank);
      return order != 0 ? order : Long.compare(position, other.position);
    } catch (Failure unordered) {
      throw new GiveUp("a task failed: " + unordered.getMessage());
    }
  }

  @Override
  public void write(Kryo kryo, Output out) {
    byte[] bytes = WRITERS.get().encode(rank);
    out.writeVarInt(bytes.length, true);
    out.writeBytes(bytes);
    out.writeLong(position);
  }

  @Override
  public void read(Kryo kryo, Input in) {
    rank = READERS.get().decode(in.readBytes(in.readVarInt(true)));
    position = in.readLong();
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    out.writeObject(WRITERS.get().encode(rank));
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    rank = READERS.get().decode((byte[]) in.readObject());
  }
}
