/** Conversions of values: typed reads, type tests and the order of keys. */
package dev.hqlbook.value.convert;
