/** Replaces the files of a book or a report atomically. */
package dev.hqlbook.conformance.files;
