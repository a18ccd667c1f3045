/**
 * Time as text, over the classes of {@code java.time}: ISO 8601, patterns, the forms that
 * spreadsheets save, and the names of zones. It knows nothing of values.
 */
package dev.hqlbook.time;
