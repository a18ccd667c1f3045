/**
 * The parts of checking contracts and typed conversions that need no scope: a record's defaults and
 * list of rules, calls of {@code validate}, and the shapes of what is read as a record.
 */
package dev.hqlbook.check.contract;
