/**
 * The API for embedding HQL, which {@code book/start/embedding.md} describes. Start at {@link
 * dev.hqlbook.Hql}.
 */
package dev.hqlbook;
