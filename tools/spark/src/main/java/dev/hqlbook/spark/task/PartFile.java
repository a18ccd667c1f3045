package dev.hqlbook.spark.task;

import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.io.DocumentSink;
import dev.hqlbook.io.NamedFile;
import dev.hqlbook.io.Sink;
import dev.hqlbook.io.Writable;
import dev.hqlbook.io.WriteRequest;
import java.io.IOException;
import java.io.OutputStream;

/** An endpoint that encodes as {@code file} does, into bytes that go elsewhere. */
public record PartFile(NamedFile file, Bytes bytes) implements Writable {
  /** Where the bytes go. */
  public interface Bytes {
    OutputStream open() throws IOException;

    /** All of them are written, and the stream is closed. */
    default void publish() throws IOException {}

    /** The write is over, whether or not it was published. */
    default void release() throws IOException {}
  }

  @Override
  public Sink open(WriteRequest writing) {
    return new DocumentSink(
        writing,
        file.path(),
        new DocumentSink.Turn(),
        new DocumentSink.Destination() {
          private OutputStream raw = OutputStream.nullOutputStream();
          private OutputStream encoded = raw;

          @Override
          public DocumentWriter open() throws IOException {
            raw = bytes.open();
            encoded = file.encoder(raw);
            return writing.format().writer(encoded);
          }

          @Override
          public void commit() throws IOException {
            encoded.close();
            raw.close();
            bytes.publish();
          }

          @Override
          public void close() throws IOException {
            try {
              raw.close();
            } finally {
              bytes.release();
            }
          }
        });
  }

  @Override
  public String show() {
    return file.show();
  }
}
