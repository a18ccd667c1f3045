/** The {@code hql} command: arguments and a host to an exit status. */
package dev.hqlbook.cli;
