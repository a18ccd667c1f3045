package dev.hqlbook.conformance.include;

/**
 * A line of a chapter whose includes are expanded.
 *
 * @param text without its line break
 * @param origin where it was written
 * @param whole whether it is all of that line, and nothing else
 * @param chapterLine the line of the chapter's own file that holds or includes it
 */
record Line(String text, Location origin, boolean whole, int chapterLine) {}
