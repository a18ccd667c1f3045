/**
 * The interface that every codec implements, and what codecs share. The list of formats is {@code
 * format.catalog.Formats}.
 *
 * <p>Malformed data is a {@code Failure}. An error of the stream itself stays an {@code
 * IOException}, unchecked in a cursor, for the owner of the stream to describe.
 */
package dev.hqlbook.format;
