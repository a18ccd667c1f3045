/** Types, subtyping, common supertypes and the inference of type arguments. */
package dev.hqlbook.types;
