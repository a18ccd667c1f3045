/** JSON rules: a SQL query over a stream of records, and the file sinks that take its rows. */
package dev.hqlbook.rule;
