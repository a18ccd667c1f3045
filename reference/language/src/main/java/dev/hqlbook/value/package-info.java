/** Immutable values: their kinds, equality, order, hashes and printed form. */
package dev.hqlbook.value;
