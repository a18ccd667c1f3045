/** The UTF-8 buffers that text codecs read and write, and transcoding to and from them. */
package dev.hqlbook.format.utf8;
