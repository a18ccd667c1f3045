/** Endpoints, and the rules that keep written files whole. */
package dev.hqlbook.io;
