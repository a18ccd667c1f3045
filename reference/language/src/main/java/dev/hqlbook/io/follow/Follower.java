package dev.hqlbook.io.follow;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.Format;
import dev.hqlbook.host.Feed;
import dev.hqlbook.io.NamedFile;
import dev.hqlbook.io.ReadRequest;
import dev.hqlbook.io.feed.FeedStream;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Follows a path through truncations and rotations, as {@code book/io/following.md} specifies. Each
 * of its {@link Generations} has a separate decoder, so that no document mixes bytes of two files.
 */
final class Follower implements Cursor, Runnable {
  private final NamedFile endpoint;
  private final ReadRequest reading;
  private final Runnable release;
  private final Generations files;
  private @Nullable Turn turn;

  Follower(NamedFile endpoint, FileMark mark, ReadRequest reading, Runnable release) {
    this.endpoint = endpoint;
    this.reading = reading;
    this.release = release;
    this.files = new Generations(mark, reading.format(), reading.io().host(), this::warn);
    reading.io().waiting().add(files);
    reading.io().closeAtEnd(this);
  }

  @Override
  public Value next() {
    try {
      while (true) {
        turn = turn != null ? turn : nextTurn();
        Value document = turn.next();
        if (document != null) {
          return document;
        }
        turn.documents.close();
        turn = null;
      }
    } catch (IOException e) {
      throw reading.placed(OsErrors.failure(endpoint.path(), e));
    }
  }

  @Override
  public void close() {
    reading.io().forget(this);
    reading.io().waiting().remove(files);
    release.run();
    if (turn != null) {
      turn.documents.close();
    }
    try {
      files.close();
    } catch (IOException e) {
      throw reading.placed(OsErrors.failure(endpoint.path(), e));
    }
  }

  @Override
  public void run() {
    close();
  }

  private Turn nextTurn() throws IOException {
    files.poll(null);
    Generation file = files.oldestChanged(null);
    while (file == null) {
      if (files.newest() != null && !reading.format().isOneDocument()) {
        return new Turn(Objects.requireNonNull(files.newest()));
      }
      reading.io().waiting().await(false, true);
      files.poll(null);
      file = files.oldestChanged(null);
    }
    return new Turn(file);
  }

  /** Whether a line is no wider than the header, and repeats none of its names. */
  private boolean isRow(byte[] header, byte[] line) {
    Format bare = reading.format().withHeader(false);
    List<String> names = cells(bare, header);
    List<String> cells = cells(bare.withSkip(0), line);
    return Arrays.mismatch(header, line) != line.length
        && cells.size() <= names.size()
        && Collections.disjoint(names, cells);
  }

  /** The cells of the first row that are not empty, or none if it does not decode. */
  private List<String> cells(Format format, byte[] text) {
    List<String> cells = new ArrayList<>();
    try (Cursor rows = format.decode(endpoint.input(new ByteArrayInputStream(text)))) {
      if (rows.next() instanceof DataRecord row) {
        for (int i = 0; i < row.size(); i++) {
          cells.add(Printer.bare(row.value(i)));
        }
      }
    } catch (Failure partOfARow) {
      return List.of();
    }
    return cells.stream().filter(cell -> !cell.isEmpty()).toList();
  }

  private void warn(String what) {
    reading.io().warn(reading.placed(new Failure(Kind.IO_FAILURE, endpoint.path() + ": " + what)));
  }

  /** Aborts a decoder, which at a normal end of input would accept half a line as a whole one. */
  private static final class UnfinishedLine extends RuntimeException {
    UnfinishedLine() {
      super(null, null, false, false);
    }
  }

  /** One file's bytes, until it is truncated or closed, or is idle while another has grown. */
  private final class Turn implements Feed {
    final Cursor documents;
    private final Generation file;
    private @Nullable ByteBuffer opening;

    /** What ended the turn, or null while it lasts. */
    private @Nullable String ending;

    private long unread;

    Turn(Generation file) {
      this.file = file;
      InputStream bytes = new FeedStream(this, reading.io().waiting(), true);
      this.documents = reading.decode(endpoint.path(), () -> endpoint.input(bytes), () -> {});
    }

    /** The next document, or null when the turn is over. */
    @Nullable Value next() throws IOException {
      boolean dropped = true;
      try {
        Value document = documents.next();
        if (document != null) {
          if (ending == null) {
            file.delivered();
          }
          return document;
        }
        dropped = false;
      } catch (UnfinishedLine expected) {
        // Reported below.
      } catch (Failure failure) {
        if (failure.kind() != Kind.MALFORMED_DATA || (ending == null && !file.dropFirstLine())) {
          throw failure;
        }
      }
      if (ending == null) {
        warn("the first line after a truncation does not decode, and was dropped");
      } else if (unread > 0) {
        String lost = unread == 1 ? "1 byte was" : unread + " bytes were";
        warn("the file was truncated, and at least " + lost + " never read");
      } else if (dropped) {
        warn("the file was " + ending + ", and its unfinished last line was dropped");
      }
      return null;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      if (ending != null) {
        return -1;
      }
      files.poll(file);
      if (opening == null) {
        byte[] header = file.opening(Follower.this::isRow);
        opening = header == null ? null : ByteBuffer.wrap(header);
      }
      int count = 0;
      if (opening != null && opening.hasRemaining()) {
        count = Math.min(length, opening.remaining());
        opening.get(buffer, offset, count);
      } else if (opening != null) {
        count = file.read(buffer, offset, length);
      }
      return count > 0 ? count : rest(count < 0);
    }

    /** Ends the turn and returns -1 if it is over; otherwise returns 0. */
    private int rest(boolean truncated) throws IOException {
      // Bytes that have not yet made a first row are an unfinished line too.
      boolean whole = endsWhole() && (truncated || opening != null || file.size() == 0);
      if (truncated) {
        ending = "truncated";
        unread = file.unread();
        file.restart();
        files.truncated();
      } else if (files.hasExpired(file)) {
        ending = "rotated";
        files.close(file);
      } else if (whole && files.oldestChanged(file) != null) {
        ending = "rotated";
      } else {
        return 0;
      }
      if (!whole) {
        throw new UnfinishedLine();
      }
      return -1;
    }

    private boolean endsWhole() {
      return reading.format().canEndWith(file.lastByte());
    }
  }
}
