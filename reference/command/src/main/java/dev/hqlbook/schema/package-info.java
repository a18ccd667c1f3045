/** Infers the type of a file's documents, for {@code hql schema}. */
package dev.hqlbook.schema;
