package dev.hqlbook.tools.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A file or folder that workloads read. It is made on first use, and kept for later runs. */
record BenchInput(Path path, int count, Maker maker) {
  interface Maker {
    void write(Path path, int count) throws IOException;
  }

  static BenchInput in(Path folder, String name, int count, String extension, Maker maker) {
    return new BenchInput(folder.resolve(name + "-" + count + extension), count, maker);
  }

  /** Makes it if need be, and reads it, so that the first contender does not wait for the disk. */
  void prepare() throws IOException {
    make();
    try (Stream<Path> all = Files.walk(path)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        Files.copy(file, OutputStream.nullOutputStream());
      }
    }
  }

  /** Makes it under another name first, so that an interrupted run leaves no half of one. */
  private void make() throws IOException {
    if (Files.notExists(path)) {
      Path draft = path.resolveSibling(path.getFileName() + ".draft");
      Files.createDirectories(path.getParent());
      maker.write(draft, count);
      Files.move(draft, path);
    }
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
