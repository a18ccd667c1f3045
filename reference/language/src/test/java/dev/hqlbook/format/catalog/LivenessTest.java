package dev.hqlbook.format.catalog;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.compression.Compression;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A document is given as soon as its bytes have come, and written only whole. */
class LivenessTest {
  /** A pipe that holds these bytes and stays open. */
  private static FormatInput open(byte[] bytes) {
    return FormatInput.of(
        "in",
        new ByteArrayInputStream(bytes) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            assertTrue(pos < count, "the decoder would have waited");
            return super.read(into, offset, length);
          }
        });
  }

  private static String first(Format format, FormatInput input) {
    try (Cursor cursor = format.decode(input)) {
      return Printer.of(cursor.next());
    }
  }

  static List<Arguments> arrivals() {
    return List.of(
        arguments(Formats.JSON, "7\n", "7"),
        arguments(Formats.JSON, "1.5\r\n", "1.5"),
        arguments(Formats.JSON, "null\n", "none"),
        arguments(Formats.JSON, "{}", "{:}"),
        arguments(Formats.JSON, "\"a\"", "\"a\""),
        arguments(Formats.JSON_LINES, "7\n", "7"),
        arguments(Formats.LINES, "\n", "\"\""),
        arguments(Formats.CSV, "a\n1\n", "{a: \"1\"}"),
        arguments(Formats.CSV, "a;b\r\n1;\"2\"\r\n", "{a: \"1\", b: \"2\"}"),
        arguments(Formats.CSV, "a\n1\r2\n3\r", "{a: \"1\\r2\"}"),
        arguments(Formats.CSV.withHeader(false), "1\n", "{cols0: \"1\"}"),
        arguments(Formats.CSV.withDelimiter("::"), "a::b\n1::2\n", "{a: \"1\", b: \"2\"}"),
        arguments(Formats.YAML, "a: 1\n---\n", "{a: 1}"),
        arguments(Formats.YAML, "---\n7\n...\n", "7"));
  }

  @ParameterizedTest
  @MethodSource("arrivals")
  void aDocumentDoesNotWaitForTheNext(Format format, String sent, String expected) {
    assertEquals(expected, first(format, open(sent.getBytes(UTF_8))));
    assertEquals(expected, first(format, open(sent.getBytes(UTF_16LE)).encoded(UTF_16LE)));
  }

  @Test
  void anUnfinishedJsonLineFailsAtOnce() {
    assertThrows(Failure.class, () -> first(Formats.JSON_LINES, open("[1,\n".getBytes(UTF_8))));
  }

  @ParameterizedTest
  @EnumSource(Compression.class)
  void whatWasFlushedCanBeUnpacked(Compression method) throws IOException {
    ByteArrayOutputStream sent = new ByteArrayOutputStream();
    try (OutputStream packed = method.compress(sent)) {
      packed.write("7\n".getBytes(UTF_8));
      packed.flush();
      assertEquals("7", first(Formats.JSON, open(sent.toByteArray()).compressed(method)));
    }
  }

  @Test
  void eachBatchEndsWithADocument() throws IOException {
    List<Byte> lastBytes = new ArrayList<>();
    DocumentWriter writer =
        Formats.JSON.writer(
            new ByteArrayOutputStream() {
              @Override
              public synchronized void write(byte[] bytes, int offset, int length) {
                lastBytes.add(bytes[offset + length - 1]);
              }
            });
    for (int length = 0; length < 200_000; length += 9_973) {
      writer.write(new StringValue("x".repeat(length)));
    }
    assertTrue(lastBytes.size() > 1);
    assertEquals(List.of((byte) '\n'), lastBytes.stream().distinct().toList());
  }
}
