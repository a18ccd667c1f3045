/** The built-ins, a file to a family. Each one's signature, description and body stand together. */
package dev.hqlbook.library;
