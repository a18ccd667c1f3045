package dev.hqlbook.format;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.bytes.ArrayInputStream;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Part;
import dev.hqlbook.value.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a text into blocks that decode on their own, and hands them out as parts.
 *
 * <p>A cut is made where a document is likely to start. A block that starts at a document and
 * decodes cleanly also ends at one, which proves the next cut right. At the first block that does
 * not, for a wrong cut or a real fault, one decoder takes over from its start. So every result and
 * every failure is that of reading the text from end to end.
 */
final class Blocks implements Cursor {
  /** Cutting stops at a document that is longer than this. */
  private static final int LONGEST_BYTES = 4 << 20;

  private final Utf8Input text;
  private final InputStream source;
  private final ParallelDecoding.Codec codec;
  private final int blockBytes;

  /** The blocks that are handed out and not committed. */
  private final Deque<Block> ahead = new ArrayDeque<>();

  /** The idle decoders. There is at most one per thread, so each fills its caches only once. */
  private final Deque<ParallelDecoding.Decoder> idle = new ConcurrentLinkedDeque<>();

  /** Bytes read past the last cut. */
  private byte[] uncut = new byte[0];

  private boolean cutting = true;
  private boolean ended;

  /** A failed read, held until the documents before it have been given. */
  private @Nullable RuntimeException readFault;

  /** The line on which the first block ahead starts. */
  private long line;

  private @Nullable Cursor remainder;

  Blocks(Utf8Input text, ParallelDecoding.Codec codec, int blockBytes) {
    this.text = text;
    this.source = text.rest();
    this.line = text.lineAt(text.position());
    this.codec = codec;
    this.blockBytes = blockBytes;
  }

  @Override
  public @Nullable Block nextPart() {
    while (cutting) {
      byte[] bytes = Arrays.copyOf(uncut, Math.max(blockBytes, 2 * uncut.length));
      int length = fill(bytes, uncut.length);
      int cut = codec.cut(bytes, length);
      uncut = Arrays.copyOfRange(bytes, cut, length);
      cutting = !ended && readFault == null && uncut.length < LONGEST_BYTES;
      if (cut > 0) {
        ahead.add(new Block(bytes, cut, ended && uncut.length == 0));
        return ahead.getLast();
      }
    }
    return null;
  }

  @Override
  public @Nullable Value next() {
    if (remainder == null) {
      cutting = false;
      remainder = decodeRemainder();
    }
    return remainder.next();
  }

  @Override
  public long line() {
    return remainder == null ? 0 : remainder.line();
  }

  @Override
  public void close() {
    if (remainder != null) {
      remainder.close();
    }
  }

  /** Reads into the rest of {@code bytes}, and gives how many of them are then filled. */
  private int fill(byte[] bytes, int filled) {
    int length = filled;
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
    return length;
  }

  private Cursor decodeRemainder() {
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

  /** A block of whole lines. */
  final class Block implements Part {
    final byte[] bytes;
    final int length;
    private final boolean last;
    private long lines;
    private long firstLine;

    Block(byte[] bytes, int length, boolean last) {
      this.bytes = bytes;
      this.length = length;
      this.last = last;
    }

    @Override
    public Cursor open() {
      Utf8Input part = text.part(bytes, length);
      ParallelDecoding.Decoder decoder =
          Objects.requireNonNullElseGet(idle.poll(), codec::newDecoder);
      Cursor documents = decoder.open(part);
      return () -> {
        Value document = documents.next();
        if (document == null) {
          documents.close();
          if (decoder.reliedOnEnd()) {
            throw text.malformed("a block ends within a document");
          }
          lines = part.lineAt(part.position()) - 1;
          idle.push(decoder);
        }
        return document;
      };
    }

    @Override
    public void commit() {
      ahead.remove();
      firstLine = line;
      line += lines;
    }

    /** The line of a committed block's {@code count}th document. It decodes the block again. */
    long lineOf(int count) {
      try (Cursor documents = codec.newDecoder().open(text.part(bytes, length))) {
        for (int i = 0; i < count; i++) {
          documents.next();
        }
        return firstLine + documents.line() - 1;
      }
    }

    @Override
    public boolean isLast() {
      return last;
    }
  }
}
