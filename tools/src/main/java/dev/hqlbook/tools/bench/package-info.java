/**
 * The benchmarks, which {@code tools/bench} runs. They time whole processes, ours and the installed
 * peers' in turn, and are left out of the jar that users get.
 */
package dev.hqlbook.tools.bench;
