package dev.hqlbook.conformance.bless;

/**
 * A replacement of lines, which count from 1.
 *
 * @param from the first line that goes, or the one that the text is put before
 * @param to the first line that stays
 * @param text the new lines, with their line breaks
 */
record Edit(int from, int to, String text) {}
