package dev.hqlbook.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.value.Cursor;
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
final class Codecs {
  private Codecs() {}

  static Input input(byte[] bytes) {
    return Input.of("in", new ByteArrayInputStream(bytes));
  }

  static List<Value> values(Format format, Input input) {
    List<Value> all = new ArrayList<>();
    try (Cursor cursor = format.decode(input)) {
      for (Value value = cursor.next(); value != null; value = cursor.next()) {
        all.add(value);
      }
    }
    return all;
  }

  static List<Value> json(String text) {
    return values(Formats.JSON, Input.of("in", text));
  }

  /** Each document as it prints, and then the message of the failure, if there is one. */
  static List<String> outcome(Format format, Input input) {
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

  static List<String> outcome(Format format, String text) {
    return outcome(format, input(text.getBytes(UTF_8)));
  }

  static List<String> printed(List<? extends Value> values) {
    return values.stream().map(Printer::of).toList();
  }

  static byte[] pieces(Format format, List<? extends Value> values) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    PieceWriter writer = format.pieces(out);
    for (Value value : values) {
      writer.write(value);
    }
    writer.finish();
    return out.toByteArray();
  }

  static byte[] whole(Format format, Value value) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    format.writeWhole(value, out);
    return out.toByteArray();
  }

  /** The bytes a few at a time, as a slow pipe gives them. */
  static InputStream trickle(byte[] bytes, Random random) {
    return new ByteArrayInputStream(bytes) {
      @Override
      public synchronized int read(byte[] into, int offset, int length) {
        return super.read(into, offset, Math.min(length, 1 + random.nextInt(7)));
      }
    };
  }
}
