/** Reads a book: its contents, its configuration, and the examples of each chapter. */
package dev.hqlbook.conformance.book;
