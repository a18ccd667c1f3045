package dev.hqlbook.value.text;

/**
 * Where a string came from, which changes how it is read or written but never its text. A CSV cell
 * has its file's {@link Notation}, and a YAML string may have a {@link ScalarMark}. See {@code
 * book/io/cells.md}.
 */
public interface Provenance {}
