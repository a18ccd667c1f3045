/** The {@code hql} command and its subcommands. */
package dev.hqlbook.cli;
