package dev.hqlbook.format.xlsx;

import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.FormatProvider;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Reads and writes Excel workbooks, as {@code book/io/formats-xlsx.md} specifies. */
public final class XlsxProvider implements FormatProvider {
  /** The name of the sheet to write if the program states none. */
  private final String sheet;

  /** Called by {@link java.util.ServiceLoader}. */
  public XlsxProvider() {
    this("Sheet1");
  }

  private XlsxProvider(String sheet) {
    this.sheet = sheet;
  }

  @Override
  public String name() {
    return "Xlsx";
  }

  @Override
  public Cursor open(FormatInput input, Options options) {
    return TableReader.open(input, options);
  }

  @Override
  public void writeWhole(Value value, OutputStream out, Options options, Rows rows)
      throws IOException {
    TableWriter.writeWhole(Some.unwrap(value), out, named(options.sheet()), options);
  }

  @Override
  public DocumentWriter pieces(OutputStream out, Options options, Rows rows) {
    return TableWriter.open(out, named(options.sheet()), options, rows.columns());
  }

  @Override
  public FormatProvider rewriting(FormatInput old, Options options) {
    return new XlsxProvider(RewriteCheck.onlySheetOf(old, options));
  }

  private String named(@Nullable String stated) {
    return stated == null ? sheet : stated;
  }
}
