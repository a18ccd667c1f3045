package dev.hqlbook.format.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Short ways to run a format in a test. */
public final class Codecs {
  private Codecs() {}

  public static FormatInput input(byte[] bytes) {
    return FormatInput.of("in", new ByteArrayInputStream(bytes));
  }

  public static List<Value> values(Format format, FormatInput input) {
    List<Value> all = new ArrayList<>();
    try (Cursor cursor = format.decode(input)) {
      for (Value value = cursor.next(); value != null; value = cursor.next()) {
        all.add(value);
      }
    }
    return all;
  }

  public static List<Value> json(String text) {
    return values(Formats.JSON, FormatInput.of("in", text));
  }

  /** Each document as it prints, and then the message of the failure, if there is one. */
  public static List<String> outcome(Format format, FormatInput input) {
    List<String> seen = new ArrayList<>();
    try (Cursor cursor = format.decode(input)) {
      for (Value value = cursor.next(); value != null; value = cursor.next()) {
        seen.add(Printer.of(value));
      }
    } catch (Failure failure) {
      seen.add(FailureText.of(failure));
    }
    return seen;
  }

  public static List<String> outcome(Format format, String text) {
    return outcome(format, input(text.getBytes(UTF_8)));
  }

  public static List<String> printed(List<? extends Value> values) {
    return values.stream().map(Printer::of).toList();
  }

  public static byte[] pieces(Format format, List<? extends Value> values) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    DocumentWriter writer = format.writer(out);
    for (Value value : values) {
      writer.write(value);
    }
    writer.finish();
    return out.toByteArray();
  }

  public static byte[] whole(Format format, Value value) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    format.writeWhole(value, out);
    return out.toByteArray();
  }

  /** The bytes a few at a time, as a slow pipe gives them. */
  public static InputStream trickle(byte[] bytes, Random random) {
    return new ByteArrayInputStream(bytes) {
      @Override
      public synchronized int read(byte[] into, int offset, int length) {
        return super.read(into, offset, Math.min(length, 1 + random.nextInt(7)));
      }
    };
  }
}
