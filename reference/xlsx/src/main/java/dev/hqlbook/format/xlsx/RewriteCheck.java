package dev.hqlbook.format.xlsx;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.FormatProvider.Options;
import dev.hqlbook.format.xlsx.SheetReader.Line;
import dev.hqlbook.value.Printer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Refuses to write over a workbook that holds more than the table that was read from it. The proof
 * that it holds no more is that writing its cells again gives the same parts. See {@code
 * book/io/formats-xlsx.md}.
 */
final class RewriteCheck {
  /** This part holds the time of writing. */
  private static final String DATED_PART = "docProps/core.xml";

  /** What a rewrite keeps of a sheet. */
  record Sheet(String name, List<String> header) {}

  private RewriteCheck() {}

  /** The workbook's one sheet. It fails if a write with these options loses anything. */
  static Sheet onlySheetOf(FormatInput old, Options options) {
    Archive archive = Archive.of(old);
    SheetReader sheet = new SheetReader(old, archive, null);
    String written = options.sheet() == null ? sheet.name() : options.sheet();
    for (String name : sheet.sheetNames()) {
      if (!name.equalsIgnoreCase(written)) {
        throw wouldLose("the sheet " + Printer.quoted(name), old);
      }
    }
    List<String> header = new ArrayList<>();
    Archive copy = copyOf(sheet, options, old, header);
    if (sheet.firstFormula() != null) {
      throw wouldLose("the formula in cell " + sheet.firstFormula(), old);
    } else if (!undated(copy).equals(undated(archive))) {
      throw wouldLose("its formatting", old);
    }
    return new Sheet(sheet.name(), header);
  }

  /** Writes the cells again, and adds the names in the first row to {@code header}. */
  private static Archive copyOf(
      SheetReader sheet, Options options, FormatInput old, List<String> header) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      SheetWriter copy = new SheetWriter(bytes, sheet.name());
      for (Line line = sheet.next(); line != null; line = sheet.next()) {
        if (line.number() <= options.skip() && !line.cells().isEmpty()) {
          throw wouldLose("row " + line.number() + ", which is skipped", old);
        }
        if (options.header() && header.isEmpty()) {
          line.cells().forEach(cell -> header.add(Printer.bare(cell)));
        }
        copy.write(line.number(), line.cells());
      }
      copy.finish();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Archive.of(FormatInput.of(old.origin(), new ByteArrayInputStream(bytes.toByteArray())));
  }

  private static Map<String, Long> undated(Archive archive) {
    Map<String, Long> parts = new HashMap<>(archive.checksums());
    parts.remove(DATED_PART);
    return parts;
  }

  private static Failure wouldLose(String what, FormatInput old) {
    return new Failure(Kind.SHAPE_MISMATCH, old.origin() + ": rewriting it would lose " + what)
        .with(Note.HELP, "write another file");
  }
}
