/**
 * The built-ins that make Bytes, and the modules for encodings, digests and authentication codes.
 */
package dev.hqlbook.library.bytes;
