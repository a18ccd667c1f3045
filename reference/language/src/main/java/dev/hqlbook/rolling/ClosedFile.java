package dev.hqlbook.rolling;

import java.nio.file.Path;

/**
 * A file that is complete and on the disk.
 *
 * @param path where it really is, with links resolved
 * @param name its path as the sink's was written, filled in and with its number or stamp
 * @param records how many it holds
 */
public record ClosedFile(Path path, String name, long records) {}
