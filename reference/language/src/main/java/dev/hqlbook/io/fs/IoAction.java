package dev.hqlbook.io.fs;

import java.io.IOException;

/** An action that may throw an {@code IOException}. */
public interface IoAction {
  void run() throws IOException;
}
