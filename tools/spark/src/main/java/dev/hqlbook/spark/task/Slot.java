package dev.hqlbook.spark.task;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import org.apache.spark.Partitioner;

/**
 * The key of a record in a shuffle. No two are equal, so the order in which a task gets its records
 * does not depend on which attempts made them, or when.
 */
public final class Slot implements Comparable<Slot>, KryoSerializable {
  /** A hash on the way to a keyed step, and a position on the way back. */
  long major;

  long minor;

  /** For Kryo. */
  public Slot() {}

  Slot(long major, long minor) {
    this.major = major;
    this.minor = minor;
  }

  /** Brings the records of one hash together. */
  public static Partitioner byHash(int partitions) {
    return new Partitions(partitions, true);
  }

  /** Sends each record back to the partition that its element came from. */
  public static Partitioner byPosition(int partitions) {
    return new Partitions(partitions, false);
  }

  @Override
  public int compareTo(Slot other) {
    return major != other.major
        ? Long.compare(major, other.major)
        : Long.compare(minor, other.minor);
  }

  @Override
  public void write(Kryo kryo, Output out) {
    out.writeLong(major);
    out.writeLong(minor);
  }

  @Override
  public void read(Kryo kryo, Input in) {
    major = in.readLong();
    minor = in.readLong();
  }

  private static final class Partitions extends Partitioner {
    private final int count;
    private final boolean hashes;

    Partitions(int count, boolean hashes) {
      this.count = count;
      this.hashes = hashes;
    }

    @Override
    public int numPartitions() {
      return count;
    }

    @Override
    public int getPartition(Object key) {
      long major = ((Slot) key).major;
      return hashes ? Math.floorMod(major, count) : (int) (major >>> Task.COUNT_BITS);
    }
  }
}
