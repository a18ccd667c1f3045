package dev.hqlbook.tools.site;

import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;

/**
 * The files of a site, by their paths from its root.
 *
 * @param made pages and the theme
 * @param copied the book's images and other assets, which stay on disk until they are needed
 * @param warnings the broken links that were kept
 */
public record Site(
    SortedMap<String, String> made, SortedMap<String, Path> copied, List<String> warnings) {}
