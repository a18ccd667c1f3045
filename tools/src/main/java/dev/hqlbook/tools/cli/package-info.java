/** The {@code main} methods of both commands, and the subcommands of {@code hql-book}. */
package dev.hqlbook.tools.cli;
