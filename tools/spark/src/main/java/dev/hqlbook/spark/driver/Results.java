package dev.hqlbook.spark.driver;

import dev.hqlbook.spark.wire.GiveUp;
import dev.hqlbook.spark.wire.ValueReader;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/**
 * The batches that the last tasks of a pipeline give. Every task has succeeded before the driver
 * takes the first, so nothing that it does with them needs undoing. Large results wait on the
 * workers' disks, and come a window at a time.
 */
final class Results implements AutoCloseable {
  /** The results of all tasks together may bring so many bytes along. */
  private static final long BROUGHT_BYTES = 32L << 20;

  private static final long WINDOW_BYTES = 8L << 20;

  /** The sizes of a partition's batches, and the batches themselves if they are small. */
  private static final class Listing implements Serializable {
    final List<Integer> sizes = new ArrayList<>();
    final List<byte[]> brought = new ArrayList<>();

    static Iterator<Listing> of(Iterator<byte[]> batches, long most) {
      Listing listing = new Listing();
      long bytes = 0;
      while (batches.hasNext()) {
        byte[] batch = batches.next();
        bytes += batch.length;
        listing.sizes.add(batch.length);
        if (bytes <= most) {
          listing.brought.add(batch);
        }
      }
      return List.of(listing).iterator();
    }
  }

  private final Cluster cluster;
  private final JavaRDD<byte[]> batches;
  private final List<Listing> listings;

  /** Runs the tasks. Call it within {@link Cluster#run}. */
  Results(Cluster cluster, JavaRDD<byte[]> batches) {
    this.cluster = cluster;
    this.batches = batches.persist(StorageLevel.DISK_ONLY());
    long most = BROUGHT_BYTES / batches.getNumPartitions();
    boolean listed = false;
    try {
      listings = batches.mapPartitions(all -> Listing.of(all, most)).collect();
      listed = true;
    } finally {
      if (!listed) {
        close();
      }
    }
  }

  /** One pass over the batches, in order. */
  Cursor open(ValueReader reader) {
    return new Cursor() {
      private int partition;
      private int taken;
      private Iterator<byte[]> window = Collections.emptyIterator();

      @Override
      public @Nullable Value next() {
        while (!window.hasNext() && partition < listings.size()) {
          List<byte[]> more = windowAt(partition, taken);
          window = more.iterator();
          taken += more.size();
          if (taken == listings.get(partition).sizes.size()) {
            partition++;
            taken = 0;
          }
        }
        return window.hasNext() ? reader.decode(window.next()) : null;
      }
    };
  }

  private List<byte[]> windowAt(int partition, int first) {
    Listing listing = listings.get(partition);
    if (first < listing.brought.size() || listing.sizes.isEmpty()) {
      return listing.brought;
    }
    int last = first;
    for (long bytes = 0; last < listing.sizes.size() && bytes < WINDOW_BYTES; last++) {
      bytes += listing.sizes.get(last);
    }
    int end = last;
    JavaRDD<byte[]> some = batches.mapPartitions(all -> slice(all, first, end));
    try {
      return cluster.run("take results", () -> some.collectPartitions(new int[] {partition})[0]);
    } catch (GiveUp once) {
      throw new Cluster.Broken("an input file changed while it was being read");
    }
  }

  private static Iterator<byte[]> slice(Iterator<byte[]> all, int first, int end) {
    List<byte[]> some = new ArrayList<>();
    for (int i = 0; i < end; i++) {
      byte[] batch = all.next();
      if (i >= first) {
        some.add(batch);
      }
    }
    return some.iterator();
  }

  @Override
  public void close() {
    try {
      // It waits, since Spark prints a stack trace for a reply that comes after it has stopped.
      if (!batches.context().isStopped()) {
        batches.unpersist(true);
      }
    } catch (Exception executorLost) {
      // Spark throws checked exceptions undeclared. The blocks go when the application ends.
    }
  }
}
