/** Arithmetic and sort keys on values. */
package dev.hqlbook.value.operator;
