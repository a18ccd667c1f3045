package dev.hqlbook.format.json;

import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.bytes.ArrayInputStream;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The top-level keys that a program is likely to read from one JSON input (projection pushdown).
 * The values of other keys are validated but not built. Such a record keeps its text and is
 * completed lazily, so a wrong hint costs time but changes no result.
 */
public final class KeyHint {
  /** Until this many records have been completed, it is too early to judge the hint. */
  private static final int TRIAL = 1000;

  private static final byte[] NOTHING = {};

  private final Set<String> keys;
  private final boolean drops;
  private final Feed feed = new Feed();
  private @Nullable JsonReader reader;

  // Decoding threads update and read these with no lock, since they only steer a guess.
  private long deferred;
  private long completed;
  private boolean abandoned;

  private KeyHint(Set<String> keys, boolean drops) {
    this.drops = drops;
    this.keys = keys;
  }

  /** The hint that all decoders of one input share, or null if every key is wanted. */
  static @Nullable KeyHint of(FormatInput input) {
    Set<String> only = input.onlyKeys();
    Set<String> keys = only != null ? only : input.usedKeys();
    return keys == null ? null : new KeyHint(keys, only != null);
  }

  /** Whether a plan has proved that no other key is looked at, so that no text need be kept. */
  boolean dropsOthers() {
    return drops;
  }

  boolean wants(String key) {
    return keys.contains(key);
  }

  /** False once so many records were needed whole that it is quicker to build them at once. */
  boolean isWorthwhile() {
    return !abandoned;
  }

  /** The source of the rest of a record, whose text is known to be a valid JSON map. */
  DataRecord.Source defer(byte[] json) {
    deferred++;
    return new Deferred(json);
  }

  private final class Deferred implements DataRecord.Source {
    private byte[] json;
    private @Nullable DataRecord whole;

    Deferred(byte[] json) {
      this.json = json;
    }

    @Override
    public @Nullable Value get(String key) {
      return wants(key) ? null : whole().get(key);
    }

    @Override
    public DataRecord whole() {
      DataRecord known = whole;
      return known != null ? known : build();
    }

    private synchronized DataRecord build() {
      if (whole == null) {
        whole = complete(json);
        json = NOTHING;
      }
      return whole;
    }
  }

  private synchronized DataRecord complete(byte[] json) {
    if (++completed > TRIAL && 3 * completed > deferred) {
      abandoned = true;
    }
    JsonReader again =
        reader != null ? reader : new JsonReader(feed, new Shapes(null), () -> NOTHING);
    // A reader that is stopped within a document is of no further use.
    reader = null;
    feed.bytes = json;
    feed.next = 0;
    try {
      DataRecord whole = (DataRecord) Objects.requireNonNull(again.next());
      reader = again;
      return whole;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Feeds successive documents to one reused parser. */
  private static final class Feed extends ArrayInputStream {
    byte[] bytes = NOTHING;
    int next;

    @Override
    public int read(byte[] into, int offset, int length) {
      int count = Math.min(length, bytes.length - next);
      System.arraycopy(bytes, next, into, offset, count);
      next += count;
      return count == 0 ? -1 : count;
    }
  }
}
