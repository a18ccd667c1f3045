package dev.hqlbook.sink;

import dev.hqlbook.format.compression.Compression;
import dev.hqlbook.host.Wait;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Bounds the records that wait in memory, in size and in time. With more files than descriptors
 * each write costs an open, a close and a gzip member, so it pays to let records gather. See {@code
 * book/sink/paths.md}.
 */
final class BufferBudget {
  private static final long TEXT_BYTES = 24 << 20;
  private static final long PARQUET_BYTES = 64 << 20;

  /** A small heap lowers both bounds to this fraction of it. */
  private static final long HEAP_SHARE = 8;

  private static final long PLAIN_MILLIS = 500;
  private static final long COMPRESSED_MILLIS = 60_000;

  /** Parquet cannot be written out early: it frees its rows only when its file ends. */
  private final boolean parquet;

  private final long mostBytes;
  private final long delay;
  private final Set<RolledFile> waiting = new LinkedHashSet<>();
  private long bytes;
  private long deadline = Wait.NEVER;

  BufferBudget(FileEncoding encoding, long heapBytes) {
    parquet = encoding.type() == FileType.BINARY;
    mostBytes = Math.min(parquet ? PARQUET_BYTES : TEXT_BYTES, heapBytes / HEAP_SHARE);
    delay = encoding.compression() == Compression.NONE ? PLAIN_MILLIS : COMPRESSED_MILLIS;
  }

  /** Notes that {@code file} was given a record. */
  void add(RolledFile file, long now) {
    if (file.counted == 0) {
      waiting.add(file);
      deadline = parquet ? deadline : Math.min(deadline, now + delay);
    }
    long held = Math.max(1, file.held());
    bytes += held - file.counted;
    file.counted = held;
  }

  /** Forgets a file that is about to be closed. */
  void remove(RolledFile file) {
    waiting.remove(file);
    bytes -= file.counted;
  }

  /** When the oldest record must be written. */
  long deadline() {
    return deadline;
  }

  /**
   * Frees memory if too much is held: by writing text out, or rolling the largest Parquet files.
   */
  void bound(Consumer<RolledFile> roll) {
    if (!parquet && bytes > mostBytes) {
      writeOut();
    } else if (bytes > mostBytes) {
      // A queue, not a list: a closed writer is large, and must not be kept.
      Queue<RolledFile> largest = new PriorityQueue<>(Comparator.comparingLong(f -> -f.counted));
      largest.addAll(waiting);
      while (bytes > mostBytes / 2) {
        roll.accept(largest.remove());
      }
    }
  }

  /** Writes out all the text that waits. */
  void writeOut() {
    if (parquet) {
      return;
    }
    for (RolledFile file : waiting) {
      file.flush();
      file.counted = 0;
    }
    waiting.clear();
    bytes = 0;
    deadline = Wait.NEVER;
  }
}
