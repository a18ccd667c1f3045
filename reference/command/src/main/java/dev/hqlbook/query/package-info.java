/** Builds the ordinary program behind {@code hql q}. See {@code book/cli/q.md}. */
package dev.hqlbook.query;
