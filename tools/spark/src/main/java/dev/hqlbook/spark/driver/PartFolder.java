package dev.hqlbook.spark.driver;

import dev.hqlbook.host.Host;
import dev.hqlbook.io.Io;
import dev.hqlbook.io.NamedFile;
import dev.hqlbook.io.Sink;
import dev.hqlbook.io.Writable;
import dev.hqlbook.io.WriteRequest;
import dev.hqlbook.io.fs.PathValue;
import dev.hqlbook.spark.task.Endings;
import dev.hqlbook.spark.task.PartFile;
import dev.hqlbook.spark.task.PartFileFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * What {@code file(…)} means to a sink under {@code --parts}: a new folder of part files, which is
 * whole once it has {@code _SUCCESS}. See {@code book/cli/spark.md}.
 */
record PartFolder(NamedFile file) implements Writable {
  @Override
  public String show() {
    return file.show();
  }

  /** The folder, where nothing may be yet. */
  Path claim(Io io) {
    Path folder = io.locate(file.path());
    if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      throw file.refusal("it exists already, and `--parts` replaces nothing");
    }
    return folder;
  }

  /** Has the tasks write. Call it within {@link Cluster#run}. */
  void write(Rows<?> rows, Path folder, Configuration hadoop) {
    JavaRDD<byte[]> bytes =
        rows.into(Endings.toPartFile(file.path(), file.compression(), file.encoding().name()));
    Configuration settings = new Configuration(hadoop);
    settings.set(PartFileFormat.EXTENSIONS, extensions());
    // With the second algorithm, each task would publish its file before the others had succeeded.
    settings.setInt("mapreduce.fileoutputcommitter.algorithm.version", 1);
    boolean published = false;
    try {
      bytes
          .mapToPair(some -> new Tuple2<>(NullWritable.get(), some))
          .saveAsNewAPIHadoopFile(
              new org.apache.hadoop.fs.Path(folder.toUri()).toString(),
              NullWritable.class,
              byte[].class,
              PartFileFormat.class,
              settings);
      published = true;
    } finally {
      if (!published) {
        removeIfEmpty(folder);
      }
    }
  }

  /** An aborted job has removed its attempts, and leaves the folder that it made for them. */
  private static void removeIfEmpty(Path folder) {
    try {
      Files.deleteIfExists(folder);
    } catch (IOException notEmpty) {
      // Without _SUCCESS it passes for no result.
    }
  }

  /** The driver writes one part, into a hidden folder that it renames at the end. */
  @Override
  public Sink open(WriteRequest writing) {
    Path folder = claim(writing.io());
    Path hidden = folder.resolveSibling("." + folder.getFileName() + "." + UUID.randomUUID());
    Path part = hidden.resolve(PartFileFormat.nameOf(0, extensions()));
    Path marker = hidden.resolve("_SUCCESS");
    Host host = writing.io().host();
    PartFile.Bytes bytes =
        new PartFile.Bytes() {
          @Override
          public OutputStream open() throws IOException {
            Files.createDirectories(hidden);
            return host.write(part, StandardOpenOption.CREATE_NEW);
          }

          @Override
          public void publish() throws IOException {
            host.write(marker, StandardOpenOption.CREATE_NEW).close();
            Files.move(hidden, folder);
          }

          @Override
          public void release() throws IOException {
            for (Path left : List.of(part, marker, hidden)) {
              Files.deleteIfExists(left);
            }
          }
        };
    return new PartFile(file, bytes).open(writing);
  }

  private String extensions() {
    String name = new PathValue(file.path()).name();
    int dot = name.indexOf('.', 1);
    return dot < 0 ? "" : name.substring(dot);
  }
}
