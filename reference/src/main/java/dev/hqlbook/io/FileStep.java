package dev.hqlbook.io;

import java.io.IOException;

/** A piece of work on a file. */
public interface FileStep {
  void run() throws IOException;
}
