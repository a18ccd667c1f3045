package dev.hqlbook.format.json;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.bytes.DataLimit;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Part;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file that is one JSON array without holding it. A first pass checks that the file is just
 * that, since otherwise no member may be given, and notes where it can be cut between members. See
 * {@code book/language/planner.md}.
 */
final class LargeArray implements Cursor {
  private final Utf8Input text;
  private final Iterator<Long> cuts;
  private final boolean asLists;
  private final @Nullable KeyHint hint;

  /** The stretches that are handed out and not committed. */
  private final Deque<Part> ahead = new ArrayDeque<>();

  private final Deque<Shapes> idle = new ConcurrentLinkedDeque<>();
  private Cursor current = Cursor.EMPTY;

  private LargeArray(FormatInput input, List<Long> cuts, boolean asLists) {
    this.text = input.text(Utf8Input.LineEnds.LF);
    this.cuts = cuts.iterator();
    this.asLists = asLists;
    this.hint = asLists || input.onlyKeys() == null ? null : KeyHint.of(input);
  }

  /**
   * The members, or null if the input is small or is anything else, and so is to be read as usual.
   *
   * @param asLists whether to give them as a number of shorter arrays
   */
  static @Nullable Cursor open(FormatInput input, boolean asLists) {
    int partBytes = input.stretchBytes();
    List<Long> cuts = partBytes == 0 ? List.of() : findCuts(input, partBytes);
    return cuts.isEmpty() ? null : new LargeArray(input, cuts, asLists);
  }

  /** The end of each stretch's last member. */
  private static List<Long> findCuts(FormatInput input, int partBytes) {
    List<Long> cuts = new ArrayList<>();
    try (FormatInput copy = input.reopen()) {
      Utf8Input text = copy.text(Utf8Input.LineEnds.LF);
      JsonReader reader = new JsonReader(text, new Shapes(null), () -> new byte[0]);
      if (!reader.enterArray()) {
        return List.of();
      }
      long cut = 0;
      long end = 0;
      while (reader.skipMember()) {
        end = reader.consumed();
        if (end - cut >= partBytes) {
          cut = end;
          cuts.add(cut);
          text.keepFrom(cut);
        }
      }
      if (end > cut) {
        cuts.add(end);
      }
      return reader.isAtEnd() ? cuts : List.of();
    } catch (IOException
        | UncheckedIOException
        | Failure
        | DataLimit.Exceeded wordedByTheUsualRead) {
      return List.of();
    }
  }

  @Override
  public @Nullable Value next() {
    Value value = current.next();
    while (value == null && (!ahead.isEmpty() || nextPart() != null)) {
      current = ahead.remove().open();
      value = current.next();
    }
    return value;
  }

  @Override
  public @Nullable Part nextPart() {
    if (!cuts.hasNext()) {
      return null;
    }
    byte[] array = nextArray((int) (cuts.next() - text.position()));
    ahead.add(
        new Part() {
          @Override
          public Cursor open() {
            Cursor members = membersOf(array);
            return asLists
                ? Cursor.over(
                    List.<Value>of(new ListValue(Flow.live(() -> members).toList())).iterator())
                : members;
          }

          @Override
          public void commit() {
            ahead.remove();
          }
        });
    return ahead.getLast();
  }

  /** The next stretch as an array of its own. It begins with the comma after the last one. */
  private byte[] nextArray(int length) {
    byte[] array = new byte[length + 1];
    text.keepFrom(text.position());
    try {
      if (text.readNBytes(array, 0, length) < length) {
        throw changed();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    int first = 0;
    while (first < length && array[first] <= ' ') {
      first++;
    }
    array[first] = '[';
    array[length] = ']';
    return array;
  }

  private Cursor membersOf(byte[] array) {
    Shapes shapes = Objects.requireNonNullElseGet(idle.poll(), () -> new Shapes(hint));
    JsonReader reader = new JsonReader(new ByteArrayInputStream(array), shapes, () -> array);
    return new Cursor() {
      private boolean begun;
      private boolean ended;

      @Override
      public @Nullable Value next() {
        try {
          begun = begun || reader.enterArray();
          Value member = ended ? null : reader.nextMember();
          if (member == null && !ended) {
            ended = true;
            reader.close();
            idle.push(shapes);
          }
          return member;
        } catch (IOException | DataLimit.Exceeded passedTheFirstTime) {
          throw changed();
        }
      }
    };
  }

  private Failure changed() {
    return new Failure(Kind.IO_FAILURE, text.origin() + ": it changed while it was being read");
  }
}
