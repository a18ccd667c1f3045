package dev.hqlbook.session;

/**
 * What a host may know of its files without making its file system. Where that is costly, as in the
 * harness, it spares the search for a configuration that every program begins with.
 */
public interface FileNames {
  /** False only if no file or folder anywhere has this name. */
  boolean mayHaveFileNamed(String name);
}
