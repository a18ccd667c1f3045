/**
 * The rolling file sink, which rules and {@code sink(rolling(…))} share. {@link
 * dev.hqlbook.rolling.Settings} checks the properties, and {@link dev.hqlbook.rolling.Rolling} is
 * the endpoint that writes by them.
 */
package dev.hqlbook.rolling;
