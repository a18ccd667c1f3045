/** What names mean at a place in a program: scopes, frames and imports. */
package dev.hqlbook.check.scope;
