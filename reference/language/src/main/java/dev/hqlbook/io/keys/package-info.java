/** Warns of a key that a program reads and no document has, if a document has a similar one. */
package dev.hqlbook.io.keys;
