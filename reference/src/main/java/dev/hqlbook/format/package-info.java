/**
 * A codec per format, on byte streams. Start at {@link dev.hqlbook.format.Formats}.
 *
 * <p>Bad data is a {@code Failure}. A fault of the stream itself stays an {@code IOException},
 * unchecked where a cursor meets it, for the owner of the stream to put into words.
 */
package dev.hqlbook.format;
