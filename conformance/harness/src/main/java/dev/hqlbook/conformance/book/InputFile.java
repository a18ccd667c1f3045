package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.engine.Bytes;

/** A file that a {@code file=PATH} fence puts in the working directory. */
public record InputFile(String path, Bytes content, Fence fence) {}
