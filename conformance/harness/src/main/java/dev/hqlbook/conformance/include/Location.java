package dev.hqlbook.conformance.include;

import java.nio.file.Path;

/** A line of a file, counted from 1. It prints as {@code file:line}. */
public record Location(Path file, int line) {
  @Override
  public String toString() {
    return file + ":" + line;
  }
}
