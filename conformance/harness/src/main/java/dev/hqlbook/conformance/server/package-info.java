/** The program's side of the port: any engine, served over standard input and output. */
package dev.hqlbook.conformance.server;
