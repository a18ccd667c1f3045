package dev.hqlbook.io;

import java.io.IOException;

/** An action that may throw an {@code IOException}. */
public interface FileStep {
  void run() throws IOException;
}
