/**
 * The built-ins, with one file for each family. A built-in's signature, description and body are
 * declared together.
 */
package dev.hqlbook.library;
