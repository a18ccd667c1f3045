/** The built-ins for lists, sets, maps, Data records and streams. */
package dev.hqlbook.library.collection;
