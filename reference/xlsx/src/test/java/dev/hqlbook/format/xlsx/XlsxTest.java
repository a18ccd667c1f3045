package dev.hqlbook.format.xlsx;

import static dev.hqlbook.format.catalog.Codecs.input;
import static dev.hqlbook.format.catalog.Codecs.json;
import static dev.hqlbook.format.catalog.Codecs.outcome;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatProvider.Options;
import dev.hqlbook.format.catalog.Codecs;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.format.catalog.Samples;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.TimeValue.DateTimeValue;
import dev.hqlbook.value.TimeValue.DateValue;
import dev.hqlbook.value.TimeValue.DurationValue;
import dev.hqlbook.value.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Workbooks that the book cannot show: generated, patched and damaged ones. */
class XlsxTest {
  private static final String SHEET = "xl/worksheets/sheet1.xml";

  @Test
  void rowsComeBackAndMayBeRewritten() throws IOException {
    for (int seed = 0; seed < 5; seed++) {
      Samples samples = new Samples(seed);
      List<Value> rows = new ArrayList<>();
      while (rows.size() < 300 * seed + 1) {
        rows.add(typedRow(samples));
      }
      byte[] file = Codecs.pieces(Formats.XLSX, rows);
      assertEquals(Codecs.printed(rows), outcome(Formats.XLSX, input(file)), "seed " + seed);
      assertEquals("Sheet1", RewriteCheck.onlySheetOf(input(file), Options.DEFAULT).name());
    }
  }

  private static Value typedRow(Samples samples) {
    LocalDate day = LocalDate.of(1900, 3, 1).plusDays(samples.random.nextInt(2_950_000));
    Duration time = Duration.ofMillis(samples.random.nextInt(86_400_000));
    return DataRecord.of(
        Map.of(
            "flag", BoolValue.of(samples.random.nextBoolean()),
            "count", new IntValue(samples.random.nextLong() >> 11),
            "price", new DecimalValue(samples.random.nextInt() * 10L + 1, 4),
            "day", new DateValue(day),
            "at", new DateTimeValue(day.atStartOfDay().plus(time)),
            "took", new DurationValue(time.multipliedBy(1000).plusMillis(1)),
            "text", new StringValue(samples.text()),
            "odd", new StringValue(" \1\r\n_x0041_x0042\2_x005F_\uFFFF")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          23.100000000000001 => General => 23.1
          1E+20 => 0.00E+00 => 100000000000000000000
          3.0 => 0.0 "days" => 3
          45000 => [Red]0\\d;[$-409]0 => 45000
          45000 => [$-F800]dddd, mmmm dd, yyyy => 2023-03-15
          45000 => mmm => 2023-03-15
          45000.5 => yyyy-mm-dd => 2023-03-15T12:00:00
          45000 => m/d/yy h:mm => 2023-03-15T00:00:00
          45000.999999999 => m/d/yy h:mm => 2023-03-16T00:00:00
          59 => yyyy-mm-dd => 1900-02-28
          60 => yyyy-mm-dd => 60
          61 => yyyy-mm-dd => 1900-03-01
          -1 => yyyy-mm-dd => -1
          3000000 => yyyy-mm-dd => 3000000
          0.75 => h:mm AM/PM => "18:00:00"
          -1.5 => [h]:mm => -PT36H
          """)
  void aFormatTellsATimeFromANumber(String number, String format, String expected)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Workbook workbook = new Workbook(out, "Test", null)) {
      Worksheet sheet = workbook.newWorksheet("S");
      sheet.value(0, 0, "v");
      sheet.value(1, 0, new BigDecimal(number));
      sheet.style(1, 0).format(format).set();
    }
    assertEquals(List.of("{v: " + expected + "}"), outcome(Formats.XLSX, input(out.toByteArray())));
  }

  @Test
  void aWorkbookMayCountDaysFrom1904() throws IOException {
    Value row = DataRecord.of(Map.of("d", new DateValue(LocalDate.of(2000, 1, 1))));
    byte[] file =
        patched(
            Codecs.pieces(Formats.XLSX, List.of(row)),
            "xl/workbook.xml",
            xml -> xml.replace("date1904=\"false\"", "date1904=\"1\""));
    assertEquals(List.of("{d: 2004-01-02}"), outcome(Formats.XLSX, input(file)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          <v>7</v> => <f>3+4</f><v>7</v> => the formula in cell A2
          <row r="2"> => <row r="2" hidden="1"> => its formatting
          </sheetData> => </sheetData><autoFilter ref="A1:A2"/> => its formatting
          """)
  void aRewriteThatWouldLoseSomethingIsRefused(String old, String edit, String lost)
      throws IOException {
    byte[] file = patched(seven(), SHEET, xml -> xml.replace(old, edit));
    assertEquals(List.of("{n: 7}"), outcome(Formats.XLSX, input(file)));
    assertEquals("in: rewriting it would lose " + lost, refusal(file, Options.DEFAULT));
  }

  @Test
  void aRewriteMayNotDropTheSheetOrASkippedRow() throws IOException {
    assertEquals(
        "in: rewriting it would lose the sheet \"Sheet1\"",
        refusal(seven(), new Options("New", 0, true)));
    assertEquals(
        "in: rewriting it would lose row 1, which is skipped",
        refusal(seven(), new Options(null, 1, false)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          <v>7</v> => <v>1E+999999999</v> => not Xlsx: a number is out of range
          <v>7</v> => <v>seven</v> => not readable as Xlsx: a row is malformed
          <v>7</v> => <f>3+4</f> => a formula has no saved result
          <v>7</v> => <v>7 => not readable as Xlsx: a row is malformed
          """)
  void aBadCellIsAFailure(String old, String edit, String message) throws IOException {
    byte[] file = patched(seven(), SHEET, xml -> xml.replace(old, edit));
    String failure = outcome(Formats.XLSX, input(file)).get(0);
    assertTrue(failure.startsWith("in: " + message), failure);
  }

  @Test
  void damageAnywhereIsAFailureOrHarmless() throws IOException {
    byte[] file = seven();
    for (int at = 0; at < file.length; at += 7) {
      byte[] flipped = file.clone();
      flipped[at] ^= 0x55;
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(file, at))) {
        String read = String.join("\n", outcome(Formats.XLSX, input(damaged)));
        assertTrue(read.equals("{n: 7}") || read.startsWith("in: "), at + ": " + read);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"99", "2147483647"})
  void aSharedTextThatIsMissingIsNotMadeUp(String index) throws IOException {
    byte[] file = Files.readAllBytes(Path.of("../../book/examples/harbour.xlsx"));
    byte[] damaged = patched(file, SHEET, xml -> xml.replace("<v>0</v>", "<v>" + index + "</v>"));
    assertEquals(
        List.of("in: not Xlsx: a cell refers to a text that the workbook lacks"),
        outcome(Formats.XLSX, input(damaged)));
  }

  /** The checksums are made anew, so this damage reaches the readers of the parts. */
  @Test
  void damagedXmlIsAFailureOrReads() throws IOException {
    byte[] file = Files.readAllBytes(Path.of("../../book/examples/harbour.xlsx"));
    List<String> parts =
        List.of(
            SHEET,
            SHEET,
            "xl/styles.xml",
            "xl/sharedStrings.xml",
            "xl/workbook.xml",
            "xl/_rels/workbook.xml.rels",
            "[Content_Types].xml");
    List<String> strays =
        List.of(
            "", "-1", "0", "1e999", "1e-999999999", "2147483647", "XFE1", "A0", "b", "s", "<", "&");
    Random random = new Random(Long.getLong("fuzz.seed", 1));
    for (int round = Integer.getInteger("fuzz.rounds", 300); round > 0; round--) {
      UnaryOperator<String> edit =
          xml -> {
            List<MatchResult> words = Pattern.compile("[\\w.]+").matcher(xml).results().toList();
            MatchResult word = words.get(random.nextInt(words.size()));
            String other =
                random.nextInt(3) == 0
                    ? words.get(random.nextInt(words.size())).group()
                    : strays.get(random.nextInt(strays.size()));
            return xml.substring(0, word.start()) + other + xml.substring(word.end());
          };
      byte[] damaged = patched(file, parts.get(random.nextInt(parts.size())), edit);
      for (String read : outcome(Formats.XLSX, input(damaged))) {
        assertTrue(read.startsWith("{") || read.startsWith("in: "), round + ": " + read);
      }
    }
  }

  /** In a zip archive's index, a part's unpacked size is 22 bytes before its name. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          2000000001 => past a limit: a workbook unpacks to more than 2 GB
          100 => not Xlsx: its part "xl/worksheets/sheet1.xml" is damaged
          """)
  void aPartIsHeldToItsStatedSize(int size, String message) throws IOException {
    byte[] file = patched(seven(), SHEET, xml -> xml + " ".repeat(1 << 20));
    int name = new String(file, ISO_8859_1).lastIndexOf(SHEET);
    ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).putInt(name - 22, size);
    assertEquals(List.of("in: " + message), outcome(Formats.XLSX, input(file)));
  }

  @Test
  void aFullSheetOrCellRefusesTheRow() throws IOException {
    Format nearTheEnd = Formats.XLSX.with(new Options(null, Worksheet.MAX_ROWS - 2, true));
    DocumentWriter writer = nearTheEnd.writer(OutputStream.nullOutputStream());
    Value wordy = DataRecord.of(Map.of("n", new StringValue("x".repeat(32_768))));
    assertEquals(
        "the text for cell A1048576 has 32768 characters, and a cell holds 32767",
        assertThrows(Failure.class, () -> writer.write(wordy)).getMessage());
    Value row = json("{\"n\": 7}").get(0);
    assertTrue(writer.fits(row));
    writer.write(row);
    assertFalse(writer.fits(row));
    assertThrows(Failure.class, () -> writer.write(row));
  }

  private static byte[] seven() throws IOException {
    return Codecs.pieces(Formats.XLSX, json("{\"n\": 7}"));
  }

  private static String refusal(byte[] file, Options options) {
    return assertThrows(Failure.class, () -> RewriteCheck.onlySheetOf(input(file), options))
        .getMessage();
  }

  private static byte[] patched(byte[] file, String name, UnaryOperator<String> edit)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipFile zip =
            ZipFile.builder().setSeekableByteChannel(new SeekableInMemoryByteChannel(file)).get();
        ZipOutputStream out = new ZipOutputStream(bytes)) {
      for (ZipArchiveEntry part : Collections.list(zip.getEntries())) {
        String xml = new String(zip.getInputStream(part).readAllBytes(), UTF_8);
        out.putNextEntry(new ZipEntry(part.getName()));
        out.write((part.getName().equals(name) ? edit.apply(xml) : xml).getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }
}
