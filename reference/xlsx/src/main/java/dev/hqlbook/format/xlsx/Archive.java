package dev.hqlbook.format.xlsx;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.bytes.DataLimit;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.Printer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.jspecify.annotations.Nullable;

/**
 * The zip archive of a workbook, checked before it is parsed: the reader library neither limits
 * what it unpacks nor compares checksums.
 *
 * @param checksums the CRC-32 of each part, by its name
 * @param workbookPart the start of {@code xl/workbook.xml}, or nothing
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Archive(byte[] bytes, Map<String, Long> checksums, String workbookPart) {
  private static final int SIGNATURE_BYTES = 8;
  private static final int WORKBOOK_PART_BYTES = 1 << 20;

  static Archive of(FormatInput input) {
    byte[] bytes;
    try {
      bytes = input.bytes().readNBytes(DataLimit.DOCUMENT_BYTES.most + 1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (bytes.length > DataLimit.DOCUMENT_BYTES.most) {
      throw DataLimit.DOCUMENT_BYTES.in(input.origin());
    }
    try (ZipFile zip =
        ZipFile.builder().setSeekableByteChannel(new SeekableInMemoryByteChannel(bytes)).get()) {
      return checked(zip, bytes, input);
    } catch (IOException noArchive) {
      throw notAnArchive(bytes, input);
    }
  }

  boolean hasPartEndingIn(String suffix) {
    return checksums.keySet().stream().anyMatch(name -> name.endsWith(suffix));
  }

  /** Libraries that write formulas but cannot calculate them ask the spreadsheet to do so. */
  boolean awaitsCalculation() {
    return workbookPart.contains("fullCalcOnLoad=\"1\"");
  }

  boolean isStrict() {
    return workbookPart.contains("http://purl.oclc.org/ooxml/spreadsheetml/main");
  }

  private static Archive checked(ZipFile zip, byte[] bytes, FormatInput input) throws IOException {
    List<ZipArchiveEntry> parts = Collections.list(zip.getEntries());
    long room = DataLimit.UNPACKED_BYTES.most;
    for (ZipArchiveEntry part : parts) {
      room -= Math.max(0, part.getSize());
      if (room < 0) {
        throw DataLimit.UNPACKED_BYTES.in(input.origin());
      }
    }
    Map<String, Long> checksums = new HashMap<>();
    byte[] block = new byte[1 << 16];
    SharedTexts texts = new SharedTexts();
    for (ZipArchiveEntry part : parts) {
      if (!isIntact(zip, part, block)) {
        throw input.malformed(
            "not Xlsx: its part " + Printer.cut(Printer.quoted(part.getName())) + " is damaged");
      }
      checksums.put(part.getName(), part.getCrc());
      try (InputStream content = zip.getInputStream(part)) {
        texts.scan(content);
      }
    }
    if (!texts.areComplete()) {
      throw input.malformed("not Xlsx: a cell refers to a text that the workbook lacks");
    }
    return new Archive(bytes, checksums, startOf(zip, zip.getEntry("xl/workbook.xml")));
  }

  /** Whether a part has its stated size and checksum. It unpacks no more than that size. */
  private static boolean isIntact(ZipFile zip, ZipArchiveEntry part, byte[] block) {
    CRC32 checksum = new CRC32();
    long left = part.getSize();
    try (InputStream content = zip.getInputStream(part)) {
      for (int count = content.read(block); count >= 0 && left >= 0; count = content.read(block)) {
        Guard.poll();
        checksum.update(block, 0, count);
        left -= count;
      }
    } catch (IOException damaged) {
      return false;
    }
    return left == 0 && checksum.getValue() == part.getCrc();
  }

  private static String startOf(ZipFile zip, @Nullable ZipArchiveEntry part) throws IOException {
    if (part == null) {
      return "";
    }
    try (InputStream content = zip.getInputStream(part)) {
      return new String(content.readNBytes(WORKBOOK_PART_BYTES), StandardCharsets.UTF_8);
    }
  }

  private static Failure notAnArchive(byte[] bytes, FormatInput input) {
    boolean signed = bytes.length >= SIGNATURE_BYTES;
    if (signed && ReadableWorkbook.isOLE2Header(bytes)) {
      return input
          .malformed("not Xlsx: it has a password, or is in Excel's older format, xls")
          .with(Note.HELP, "save it as an xlsx workbook with no password");
    } else if (bytes.length == 0 || (signed && ReadableWorkbook.isOOXMLZipHeader(bytes))) {
      return input.malformed("not Xlsx: it is cut short, or its index is damaged");
    }
    return input
        .malformed("not Xlsx: it is not a zip archive")
        .with(Note.HELP, "if it is text under another name, state its format, such as `Csv`");
  }
}
