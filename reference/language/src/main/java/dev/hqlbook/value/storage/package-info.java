/**
 * The data structures behind collections and records. They exist for speed, and change no result.
 */
package dev.hqlbook.value.storage;
