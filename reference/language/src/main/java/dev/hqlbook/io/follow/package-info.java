/** Following a growing file through rotation and truncation. */
package dev.hqlbook.io.follow;
