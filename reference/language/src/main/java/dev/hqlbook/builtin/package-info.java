/**
 * How a built-in is declared, checked and called. The built-ins themselves are in {@code library}.
 */
package dev.hqlbook.builtin;
