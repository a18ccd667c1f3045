package dev.hqlbook.host;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * A feed over a stream that can block. What has arrived is read directly; a read that might block,
 * as only one can find the end, is left to a helper thread, which rings when it is done.
 */
final class BlockingFeed implements Feed {
  private static final int CHUNK = 1 << 16;

  private final Callable<InputStream> opener;
  private final Runnable bell;
  private @Nullable ExecutorService helper;
  private @Nullable InputStream stream;
  private ByteBuffer fetched = ByteBuffer.allocate(0);
  private @Nullable IOException failure;
  private boolean fetching;
  private boolean ended;

  /** Over a stream that is open already. */
  BlockingFeed(InputStream stream, Runnable bell) {
    this(() -> stream, bell);
    this.stream = stream;
  }

  /** Over a stream whose very opening may block, as a named pipe's does. */
  BlockingFeed(Callable<InputStream> opener, Runnable bell) {
    this.opener = opener;
    this.bell = bell;
  }

  @Override
  public synchronized int read(byte[] buffer, int offset, int length) throws IOException {
    if (fetching) {
      return 0;
    } else if (fetched.hasRemaining()) {
      int count = Math.min(length, fetched.remaining());
      fetched.get(buffer, offset, count);
      return count;
    } else if (failure != null) {
      throw failure;
    } else if (ended) {
      return -1;
    }
    int ready = stream == null ? 0 : stream.available();
    if (stream != null && ready > 0) {
      return stream.read(buffer, offset, Math.min(length, ready));
    }
    if (helper == null) {
      helper = Executors.newSingleThreadExecutor(BlockingFeed::daemon);
      fetched = ByteBuffer.allocate(CHUNK).limit(0);
    }
    fetching = true;
    InputStream open = stream;
    byte[] into = fetched.array();
    helper.execute(() -> fetch(open, into));
    return 0;
  }

  @Override
  public synchronized void close() throws IOException {
    endHelper();
    if (stream != null) {
      stream.close();
    }
  }

  /** Ends the helper thread, as soon as its read lets it, and leaves the stream open. */
  synchronized void endHelper() {
    if (helper != null) {
      helper.shutdownNow();
      helper = null;
    }
  }

  private void fetch(@Nullable InputStream open, byte[] into) {
    InputStream from = open;
    int count = -1;
    IOException fault = null;
    try {
      from = from == null ? opener.call() : from;
      count = from.read(into);
    } catch (Exception e) {
      fault = e instanceof IOException cause ? cause : new IOException(e);
    }
    synchronized (this) {
      stream = from;
      failure = fault;
      ended = count < 0;
      fetched.clear().limit(Math.max(count, 0));
      fetching = false;
    }
    bell.run();
  }

  static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "hql-pipe");
    thread.setDaemon(true);
    return thread;
  }
}
