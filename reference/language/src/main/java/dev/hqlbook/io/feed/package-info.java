/** Input that may have to be waited for, and the one place where a program waits. */
package dev.hqlbook.io.feed;
