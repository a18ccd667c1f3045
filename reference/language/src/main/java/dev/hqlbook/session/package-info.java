/**
 * Runs programs as the {@code hql} command does, with results and diagnostics as text. {@link
 * dev.hqlbook.session.Driver} is behind both the command and {@code dev.hqlbook.Session}.
 */
package dev.hqlbook.session;
