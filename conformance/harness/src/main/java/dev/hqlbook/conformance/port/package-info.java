/**
 * A client for programs that answer one JSON request a line. Start at {@link
 * dev.hqlbook.conformance.port.JsonlPort}. Nothing here knows of HQL or books.
 */
package dev.hqlbook.conformance.port;
