package dev.hqlbook.format.parquet;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;

/** Adapts a stream to the library's output file. Closing it leaves the stream open. */
final class ParquetOutput extends PositionOutputStream implements OutputFile {
  private OutputStream out;
  private long position;

  ParquetOutput(OutputStream out) {
    this.out = new BufferedOutputStream(out);
  }

  /** Sends the rest of the file elsewhere, and gives the stream that it has gone to so far. */
  OutputStream divertTo(OutputStream rest) {
    OutputStream before = out;
    out = rest;
    return before;
  }

  @Override
  public PositionOutputStream create(long blockSizeHint) {
    return this;
  }

  @Override
  public PositionOutputStream createOrOverwrite(long blockSizeHint) {
    return this;
  }

  @Override
  public boolean supportsBlockSize() {
    return false;
  }

  @Override
  public long defaultBlockSize() {
    return 0;
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public void write(int unit) throws IOException {
    out.write(unit);
    position++;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    out.write(bytes, offset, length);
    position += length;
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  @Override
  public void close() throws IOException {
    out.flush();
  }
}
