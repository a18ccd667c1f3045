/** Immutable values: what they are, how they compare, how they print and how they flow. */
package dev.hqlbook.value;
