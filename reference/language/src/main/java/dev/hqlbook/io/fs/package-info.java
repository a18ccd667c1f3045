/** File system helpers: paths, globs, links, permissions and error messages. */
package dev.hqlbook.io.fs;
