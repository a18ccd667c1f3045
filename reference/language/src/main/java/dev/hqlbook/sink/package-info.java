/**
 * The rolling file sink, which rules and {@code sink(rolling(…))} share. {@link
 * dev.hqlbook.sink.SinkSettings} checks the properties, and {@link
 * dev.hqlbook.sink.RollingEndpoint} is the endpoint that writes by them.
 */
package dev.hqlbook.sink;
