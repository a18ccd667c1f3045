package dev.hqlbook.format;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.bytes.ArrayInputStream;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a large file on several threads, and gives its documents in order.
 *
 * <p>The file is cut into blocks where a document is likely to start. A block that starts at a
 * document and decodes cleanly also ends at one, which proves the next cut right. At the first
 * block that does not, for a wrong cut or a real fault, one decoder takes over from its start. So
 * every result and every failure is that of reading the file from end to end.
 */
public final class ParallelDecoding implements Cursor {
  /**
   * The size of a block. It is small because each garbage collection copies the pending documents.
   */
  private static final int BLOCK_BYTES = 1 << 16;

  /** Parallel decoding stops at a document that is longer than this many blocks. */
  private static final int LONGEST_IN_BLOCKS = 64;

  private static final int MOST_HELPERS = 3;
  private static final int BLOCKS_PER_THREAD = 4;

  /** What a format implements so that it can be decoded in parallel. */
  public interface Codec {
    /** A decoder for one thread at a time, which may keep caches between blocks. */
    Decoder newDecoder();

    /** The last start of a line that is likely to be the start of a document too, or 0. */
    int cut(byte[] bytes, int length);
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

  private record Decoded(List<Value> documents, long lines) {}

  private final Utf8Input text;
  private final InputStream source;
  private final Codec codec;
  private final int blockBytes;
  private final int mostBytesAhead;
  private final ExecutorService helpers;
  private final Deque<Block> ahead = new ArrayDeque<>();

  /** The idle decoders. There is at most one per thread, so each fills its caches only once. */
  private final Deque<Decoder> idle = new ConcurrentLinkedDeque<>();

  /** Bytes read past the last cut. */
  private byte[] uncut = new byte[0];

  private int bytesAhead;
  private boolean cutting = true;
  private boolean ended;

  /** A failed read, held until the documents before it have been given. */
  private @Nullable RuntimeException readFault;

  /** The line on which the first block ahead starts. */
  private long line;

  private Iterator<Value> ready = Collections.emptyIterator();
  private @Nullable Cursor remainder;

  ParallelDecoding(Utf8Input text, Codec codec, int blockBytes, int helperCount) {
    this.text = text;
    this.source = text.rest();
    this.line = text.lineAt(text.position());
    this.codec = codec;
    this.blockBytes = blockBytes;
    this.mostBytesAhead = BLOCKS_PER_THREAD * (helperCount + 1) * blockBytes;
    this.helpers = Executors.newFixedThreadPool(helperCount, ParallelDecoding::helper);
  }

  /** The documents in what is left of {@code text}, in blocks if that is worth it. */
  public static Cursor decode(FormatInput input, Utf8Input text, Codec codec) {
    int blockBytes = input.blockBytes(BLOCK_BYTES);
    if (blockBytes == 0) {
      return codec.newDecoder().open(text);
    }
    int spare = Runtime.getRuntime().availableProcessors() - 1;
    return new ParallelDecoding(
        text, codec, blockBytes, Math.max(1, Math.min(spare, MOST_HELPERS)));
  }

  @Override
  public @Nullable Value next() {
    while (!ready.hasNext()) {
      if (remainder != null) {
        return remainder.next();
      }
      takeBlock();
    }
    return ready.next();
  }

  @Override
  public void close() {
    helpers.shutdownNow();
    if (remainder != null) {
      remainder.close();
    }
  }

  private void takeBlock() {
    Guard.poll();
    while (cutting && bytesAhead < mostBytesAhead) {
      readBlock();
    }
    Block first = ahead.peek();
    Decoded decoded = first == null ? null : await(first);
    if (decoded == null) {
      remainder = decodeRemainder();
    } else {
      bytesAhead -= ahead.remove().bytes.length;
      ready = decoded.documents.iterator();
      line += decoded.lines;
    }
  }

  /**
   * The next decoded block. While it waits, this thread decodes blocks that no worker has begun.
   */
  private @Nullable Decoded await(Block first) {
    first.run();
    for (Iterator<Block> rest = ahead.iterator(); rest.hasNext() && !first.result.isDone(); ) {
      rest.next().run();
    }
    return first.result.join();
  }

  private void readBlock() {
    byte[] bytes = Arrays.copyOf(uncut, Math.max(blockBytes, 2 * uncut.length));
    int length = uncut.length;
    try {
      while (length < bytes.length && !ended) {
        int count = source.read(bytes, length, bytes.length - length);
        ended = count < 0;
        length += Math.max(count, 0);
      }
    } catch (IOException e) {
      readFault = new UncheckedIOException(e);
    } catch (Failure | UncheckedIOException e) {
      readFault = e;
    }
    int cut = codec.cut(bytes, length);
    uncut = Arrays.copyOfRange(bytes, cut, length);
    cutting = !ended && readFault == null && uncut.length < LONGEST_IN_BLOCKS * blockBytes;
    if (cut > 0) {
      Block block = new Block(bytes, cut);
      ahead.add(block);
      bytesAhead += bytes.length;
      helpers.execute(block);
    }
  }

  private Cursor decodeRemainder() {
    helpers.shutdownNow();
    ByteArrayOutputStream read = new ByteArrayOutputStream();
    for (Block block : ahead) {
      read.write(block.bytes, 0, block.length);
    }
    ahead.clear();
    read.writeBytes(uncut);
    InputStream unread =
        new ArrayInputStream() {
          @Override
          public int read(byte[] into, int offset, int length) throws IOException {
            if (readFault != null) {
              throw readFault;
            }
            return ended ? -1 : source.read(into, offset, length);
          }
        };
    return codec.newDecoder().open(text.part(read.toByteArray(), unread, line));
  }

  private static Thread helper(Runnable work) {
    Thread thread = new Thread(work, "hql-decoder");
    thread.setDaemon(true);
    return thread;
  }

  /** A block of whole lines, decoded by the first thread that claims it. */
  private final class Block implements Runnable {
    final byte[] bytes;
    final int length;
    final CompletableFuture<@Nullable Decoded> result = new CompletableFuture<>();
    private final AtomicBoolean begun = new AtomicBoolean();

    Block(byte[] bytes, int length) {
      this.bytes = bytes;
      this.length = length;
    }

    @Override
    public void run() {
      if (begun.compareAndSet(false, true)) {
        Decoded decoded = null;
        try {
          decoded = decode();
        } catch (RuntimeException | VirtualMachineError metAgainInOrder) {
          // A real error is reported by the sequential decoder that takes over from this block.
        } finally {
          result.complete(decoded);
        }
      }
    }

    private @Nullable Decoded decode() {
      Utf8Input part = text.part(bytes, length);
      Decoder decoder = Objects.requireNonNullElseGet(idle.poll(), codec::newDecoder);
      List<Value> documents = new ArrayList<>();
      try (Cursor cursor = decoder.open(part)) {
        for (Value document = cursor.next(); document != null; document = cursor.next()) {
          documents.add(document);
        }
      }
      if (decoder.reliedOnEnd()) {
        return null;
      }
      idle.push(decoder);
      return new Decoded(documents, part.lineAt(part.position()) - 1);
    }
  }
}
