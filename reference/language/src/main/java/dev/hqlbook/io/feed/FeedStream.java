package dev.hqlbook.io.feed;

import dev.hqlbook.host.Feed;
import java.io.IOException;
import java.io.InputStream;

/**
 * Adapts a non-blocking {@link Feed} to an input stream. An empty read blocks in {@link Waiter}.
 */
public final class FeedStream extends InputStream {
  private final Feed feed;
  private final Waiter waiting;
  private final boolean followsFile;

  /**
   * Takes over the feed.
   *
   * @param followsFile whether its bytes come with a change to a file, not as input
   */
  public FeedStream(Feed feed, Waiter waiting, boolean followsFile) {
    this.feed = feed;
    this.waiting = waiting;
    this.followsFile = followsFile;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    waiting.tick();
    int count = feed.read(buffer, offset, length);
    while (count == 0) {
      waiting.await(!followsFile, followsFile);
      count = feed.read(buffer, offset, length);
    }
    waiting.noteRead(Math.max(count, 0));
    return count;
  }

  @Override
  public void close() throws IOException {
    feed.close();
  }
}
