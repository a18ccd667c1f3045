/** Rules on values that several codecs share: numbers, strings, columns and tags. */
package dev.hqlbook.format.data;
