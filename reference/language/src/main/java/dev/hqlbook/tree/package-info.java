/** The typed tree: a program that has checked, with every name and call resolved. */
package dev.hqlbook.tree;
