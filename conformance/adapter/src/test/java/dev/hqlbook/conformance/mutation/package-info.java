/**
 * Plug-ins that let PIT measure the book, for the {@code mutation} profile. They are listed in
 * {@code META-INF/services}; {@code book/contributing/strength.md} has the method.
 */
package dev.hqlbook.conformance.mutation;
