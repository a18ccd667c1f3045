package dev.hqlbook.format.rewrite;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.OriginalText;
import dev.hqlbook.format.bytes.DataLimit;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Overwrites a file that the program has read, and preserves its layout ({@code
 * book/io/rewriting.md}).
 */
public final class Rewriter {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  /** A sink buffers at most this many values more than the file had. Later values are appended. */
  private static final int MOST_ADDED = 100_000;

  private final Format format;
  private final String origin;
  private final @Nullable OriginalText original;
  private final boolean marked;
  private final ColumnOrder columns;

  /** Whether the values are the members of the file's one array, and go back into it. */
  private boolean gathers;

  private Check check = empties -> {};

  /** Runs once all values are known, and can still refuse the write. */
  public interface Check {
    /** {@code empties} says that the write leaves none of the file's documents. */
    void run(boolean empties);
  }

  private Rewriter(Format format, String origin, @Nullable OriginalText original, boolean marked) {
    this.format = format;
    this.origin = origin;
    this.original = original;
    this.marked = marked;
    this.columns = new ColumnOrder(format.oldColumns());
  }

  /**
   * Reads the old content, and closes it.
   *
   * @param readAs the format that the program read it in; if that is another, only the order of
   *     keys is kept
   * @param keepsMark whether a byte order mark stays, which it does unless the encoding changes
   */
  public static Rewriter of(Format format, Format readAs, FormatInput old, boolean keepsMark)
      throws IOException {
    try {
      if (format.isBinary() && format.isSameFormat(readAs)) {
        return new Rewriter(format.rewriting(readAs, old), old.origin(), null, false);
      } else if (!format.isSameFormat(readAs)) {
        return new Rewriter(format, old.origin(), null, false);
      }
      byte[] text = old.utf8().readNBytes(DataLimit.REWRITTEN_BYTES.most + 1);
      if (text.length > DataLimit.REWRITTEN_BYTES.most) {
        throw DataLimit.REWRITTEN_BYTES.in(old.origin());
      }
      int mark = BYTE_ORDER_MARK.length;
      boolean marked =
          text.length >= mark && Arrays.equals(text, 0, mark, BYTE_ORDER_MARK, 0, mark);
      byte[] body = marked ? Arrays.copyOfRange(text, mark, text.length) : text;
      OriginalText original = format.original(readAs, old.origin(), body);
      Rewriter rewriter = new Rewriter(format, old.origin(), original, marked && keepsMark);
      rewriter.gathers = readAs.givesMembers() && original != null && isOneArray(original);
      return rewriter;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } finally {
      old.close();
    }
  }

  private static boolean isOneArray(OriginalText text) {
    return text.documents().size() == 1 && text.documents().get(0) instanceof ListValue;
  }

  /** Whether it is empty text, or a list of only such values. A lazy one is not run to find out. */
  private static boolean holdsNothing(Value value) {
    return value instanceof ListValue list
        ? list.items().stream().allMatch(Rewriter::holdsNothing)
        : value instanceof StringValue text && text.value().isEmpty();
  }

  /** A file whose old text is not held counts as having documents. */
  private boolean hadDocuments() {
    return original == null || !original.documents().stream().allMatch(Rewriter::holdsNothing);
  }

  public Rewriter checking(Check last) {
    check = last;
    return this;
  }

  /**
   * Writes a value as {@code target} does. A Seq must be held, since it is passed over twice.
   *
   * @param sequence whether its type is Seq, as that of {@code source} is
   */
  public void writeWhole(Value value, boolean sequence, OutputStream out) throws IOException {
    if (original == null) {
      format.writeWhole(columns.ofWhole(Some.unwrap(value)), out);
    } else if (gathers) {
      write(original, List.of(Some.unwrap(value)), out);
    } else {
      write(original, original.documentsOf(Some.unwrap(value), sequence), out);
    }
    Value whole = Some.unwrap(value);
    Value listed = whole instanceof Elements held ? new ListValue(held.toList()) : whole;
    check.run(holdsNothing(listed) && hadDocuments());
  }

  /** A writer for {@code sink}. */
  public Pieces pieces(OutputStream out) {
    return new Pieces(out);
  }

  private void write(OriginalText old, List<Value> documents, OutputStream out) throws IOException {
    Utf8Output text = Utf8Output.spillingTo(out);
    try {
      text.put(marked ? BYTE_ORDER_MARK : new byte[0]);
      old.write(documents, text);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    text.moveTo(out);
  }

  /**
   * Holds the values back, since each is matched with an old document only once all are known. A
   * stream that may never end is {@linkplain #release released}, and its later values are appended.
   */
  public final class Pieces implements DocumentWriter {
    private final OutputStream out;
    private final List<Value> held = new ArrayList<>();
    private @Nullable DocumentWriter appending;
    private boolean released;
    private boolean hasValues;

    private Pieces(OutputStream out) {
      this.out = out;
      this.appending = original == null ? format.writer(out) : null;
    }

    @Override
    public byte[] header() {
      return appending == null ? new byte[0] : appending.header();
    }

    @Override
    public long bufferedBytes() {
      return appending == null ? 0 : appending.bufferedBytes();
    }

    @Override
    public void write(Value value) throws IOException {
      hasValues = hasValues || !holdsNothing(value);
      if (appending != null) {
        appending.write(columns.ofRow(value));
      } else if (held.add(value)
          && original != null
          && held.size() - original.documents().size() > MOST_ADDED) {
        beginAppending();
      }
    }

    /** Writes the values so far in the old form, and goes on after them. */
    public void release() throws IOException {
      if (gathers) {
        throw new Failure(
            Kind.IO_FAILURE, origin + ": a live stream cannot be written as one array");
      } else if (!released) {
        check.run(false);
        released = true;
        beginAppending();
      }
    }

    private void beginAppending() throws IOException {
      if (appending == null && original != null && !gathers) {
        ByteArrayOutputStream start = new ByteArrayOutputStream();
        Rewriter.this.write(original, held, start);
        held.clear();
        byte[] text = start.toByteArray();
        appending =
            original.piecesAfter(
                format, FormatInput.of(origin, new ByteArrayInputStream(text)), out);
        String end = appending.lineEnd();
        int last = text.length == 0 ? '\n' : text[text.length - 1];
        if (last != '\n' && last != end.charAt(end.length() - 1)) {
          start.write(end.getBytes(StandardCharsets.UTF_8));
        }
        start.writeTo(out);
      }
    }

    @Override
    public void flush() throws IOException {
      if (appending != null) {
        appending.flush();
      }
    }

    @Override
    public void finish() throws IOException {
      if (appending != null) {
        appending.finish();
      } else if (original != null) {
        Rewriter.this.write(original, gathers ? List.of(new ListValue(held)) : held, out);
        out.flush();
      }
      if (!released) {
        check.run(!hasValues && hadDocuments());
      }
    }
  }
}
