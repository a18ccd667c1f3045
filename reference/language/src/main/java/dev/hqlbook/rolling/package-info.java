/** The API for hooks of the rolling file sink, which {@code book/sink/hooks.md} describes. */
package dev.hqlbook.rolling;
