/** The public face of the reference interpreter. Start at {@link dev.hqlbook.Hql}. */
package dev.hqlbook;
