/**
 * Loads the modules that a program imports, and decides what each makes public. See {@code
 * book/language/modules.md}.
 */
package dev.hqlbook.check.module;
