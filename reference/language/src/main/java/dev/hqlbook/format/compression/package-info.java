/** Streams that compress and decompress gzip and zstd. */
package dev.hqlbook.format.compression;
