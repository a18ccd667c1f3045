/** Byte-level helpers for decoders, and the limits on the size of input. */
package dev.hqlbook.format.bytes;
