package dev.hqlbook.format;

import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.runtime.Workers;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.value.Value;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.ListIterator;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the {@link Blocks} of a large file on several threads, and gives its documents in order.
 * This serves a pipeline that is not planned; a plan takes the blocks itself.
 */
public final class ParallelDecoding implements Cursor {
  /**
   * The size of a block. It is small because each garbage collection copies the pending documents.
   */
  private static final int BLOCK_BYTES = 1 << 16;

  private static final int MOST_HELPERS = 3;
  private static final int BLOCKS_PER_THREAD = 4;

  /** What a format implements so that it can be decoded in parallel. */
  public interface Codec {
    /** A decoder for one thread at a time, which may keep caches between blocks. */
    Decoder newDecoder();

    /** The last start of a line that is likely to be the start of a document too, or 0. */
    default int cut(byte[] bytes, int length) {
      int at = length;
      while (at > 0 && bytes[at - 1] != '\n') {
        at--;
      }
      return at;
    }
  }

  public interface Decoder {
    Cursor open(Utf8Input text);

    /**
     * Whether the documents of the last text could read differently if more text followed. Such a
     * block is decoded again together with the rest of the file.
     */
    default boolean reliedOnEnd() {
      return false;
    }
  }

  private record Pending(Blocks.Block block, Workers.Task<List<Value>> documents) {}

  private final Blocks blocks;
  private final Workers workers = new Workers(MOST_HELPERS);
  private final Deque<Pending> ahead = new ArrayDeque<>();
  private ListIterator<Value> ready = Collections.emptyListIterator();

  /** The block whose documents are {@link #ready}. */
  private Blocks.@Nullable Block current;

  private boolean inBlocks = true;

  private ParallelDecoding(Blocks blocks) {
    this.blocks = blocks;
  }

  /** The documents in what is left of {@code text}, in blocks if that is worth it. */
  public static Cursor decode(FormatInput input, Utf8Input text, Codec codec) {
    if (input.partBytes() > 0) {
      return new Blocks(text, codec, input.partBytes());
    }
    int blockBytes = input.blockBytes(BLOCK_BYTES);
    return blockBytes == 0
        ? codec.newDecoder().open(text)
        : new ParallelDecoding(new Blocks(text, codec, blockBytes));
  }

  @Override
  public @Nullable Value next() {
    while (inBlocks && !ready.hasNext()) {
      takeBlock();
    }
    return inBlocks ? ready.next() : blocks.next();
  }

  @Override
  public long line() {
    return inBlocks && current != null ? current.lineOf(ready.nextIndex()) : blocks.line();
  }

  @Override
  public void close() {
    workers.close();
    blocks.close();
  }

  private void takeBlock() {
    Guard.poll();
    while (ahead.size() < BLOCKS_PER_THREAD * workers.width()) {
      Blocks.Block block = blocks.nextPart();
      if (block == null) {
        break;
      }
      ahead.add(new Pending(block, workers.submit(() -> Flow.live(block::open).toList())));
    }
    Pending first = ahead.poll();
    List<Value> documents = first == null ? null : first.documents.await();
    if (first == null || documents == null) {
      inBlocks = false;
      workers.close();
      ahead.clear();
    } else {
      first.block.commit();
      current = first.block;
      ready = documents.listIterator();
    }
  }
}
