package dev.hqlbook.tools.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file or folder that workloads read. It is made on first use, and kept for later runs. */
record Input(Path path, int count, Maker maker) {
  interface Maker {
    void write(Path path, int count) throws IOException;
  }

  /** Makes it under another name first, so that an interrupted run leaves no half of one. */
  void make() throws IOException {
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
