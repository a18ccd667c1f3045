/**
 * Regular expressions, searched in time linear in the text. {@link dev.hqlbook.regex.Regex} is the
 * way in.
 *
 * <p>{@code PatternParser} reads the dialect into a tree. {@code Backtracker} runs that tree for a
 * linear number of steps, which is enough for most patterns and far quicker than an automaton.
 * {@code Automaton} hands any search that needs more to RE2/J.
 */
package dev.hqlbook.regex;
