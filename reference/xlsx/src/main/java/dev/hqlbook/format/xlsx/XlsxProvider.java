package dev.hqlbook.format.xlsx;

import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.FormatProvider;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and writes Excel workbooks, as {@code book/io/formats-xlsx.md} specifies. */
public final class XlsxProvider implements FormatProvider {
  /** The sheet that is being rewritten. Its name is used if the program states none. */
  private final RewriteCheck.Sheet sheet;

  /** Called by {@link java.util.ServiceLoader}. */
  public XlsxProvider() {
    this(new RewriteCheck.Sheet("Sheet1", List.of()));
  }

  private XlsxProvider(RewriteCheck.Sheet sheet) {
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

  @Override
  public List<String> oldColumns() {
    return sheet.header();
  }

  private String named(@Nullable String stated) {
    return stated == null ? sheet.name() : stated;
  }
}
