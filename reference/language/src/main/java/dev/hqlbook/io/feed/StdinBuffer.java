package dev.hqlbook.io.feed;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.host.Feed;
import dev.hqlbook.host.Host;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The bytes of standard input. They can be buffered, for a program that reads them twice. See
 * {@code book/io/reading.md}.
 */
public final class StdinBuffer {
  private final Host host;
  private final Waiter waiting;
  private final List<byte[]> chunks = new ArrayList<>();
  private boolean retained;
  private boolean taken;

  public StdinBuffer(Host host, Waiter waiting) {
    this.host = host;
    this.waiting = waiting;
  }

  public void retain() {
    retained = true;
  }

  /** A pass from the first byte. */
  public InputStream open() {
    if (taken && !retained) {
      throw new Failure(Kind.IO_FAILURE, "<stdin>: standard input has been read already");
    }
    taken = true;
    return new FeedStream(retained ? new Replay() : host::readInput, waiting, false);
  }

  private final class Replay implements Feed {
    private int chunk;
    private int position;

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      if (chunk == chunks.size()) {
        int count = host.readInput(buffer, offset, length);
        if (count > 0) {
          chunks.add(Arrays.copyOfRange(buffer, offset, offset + count));
          chunk++;
        }
        return count;
      }
      byte[] kept = chunks.get(chunk);
      int count = Math.min(length, kept.length - position);
      System.arraycopy(kept, position, buffer, offset, count);
      position += count;
      if (position == kept.length) {
        chunk++;
        position = 0;
      }
      return count;
    }
  }
}
