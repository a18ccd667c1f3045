package dev.hqlbook.regex;

import dev.hqlbook.regex.Instructions.Instruction;
import dev.hqlbook.regex.Instructions.Members;
import dev.hqlbook.runtime.Guard;
import java.util.Arrays;

/**
 * Searches one text by trying a pattern's alternatives in order, within a budget. All its searches
 * together may take about as many steps as an automaton's worst case, one for each instruction and
 * character, so it is linear in the text too. Past that it gives up.
 */
final class Backtracker {
  enum Outcome {
    FOUND,
    NONE,
    GAVE_UP
  }

  /** Steps allowed for each character, beyond one for each instruction. */
  private static final int SPARE_STEPS = 16;

  /**
   * The most ints on the stack. A long text under {@code (a|b)*} would need its size many times.
   */
  private static final int MOST_STACK = 1 << 20;

  private static final int POLL_EVERY = 1 << 12;

  private final Instructions instructions;
  private final String text;
  private final int[] slots;
  private long budget;
  private int failures;

  /**
   * What to do on failure, in frames of three. A frame is an instruction to go on at, with the
   * lowest and the highest position left to try it from. Or it is the complement of a slot, with
   * the value to put back.
   */
  private int[] stack = new int[48];

  private int top;

  /** A match goes into {@code slots}. Groups that have no slots there are not captured. */
  Backtracker(Instructions instructions, String text, int[] slots) {
    this.instructions = instructions;
    this.text = text;
    this.slots = slots;
    this.budget = (text.length() + 1L) * (instructions.code.length + SPARE_STEPS);
  }

  /** Looks for the first match that starts at {@code from} or later. */
  Outcome find(int from) {
    Arrays.fill(slots, -1);
    if (instructions.anchored) {
      return from == 0 ? matchAt(0) : Outcome.NONE;
    }
    for (int start = candidate(from); ; start = candidate(start)) {
      Outcome outcome = matchAt(start);
      if (outcome != Outcome.NONE || start == text.length()) {
        return outcome;
      }
      start += Character.charCount(text.codePointAt(start));
    }
  }

  /** Skips the ASCII characters that no match starts with. */
  private int candidate(int from) {
    Members first = instructions.first;
    int at = from;
    while (first != null && at < text.length()) {
      char c = text.charAt(at);
      if (c >= 0x80 || first.ascii[c]) {
        break;
      }
      at++;
    }
    return at;
  }

  private Outcome matchAt(int start) {
    top = 0;
    int end = advance(0, start);
    while (end < 0) {
      if (++failures % POLL_EVERY == 0) {
        Guard.poll();
      }
      while (top > 0 && stack[top - 3] < 0) {
        top -= 3;
        slots[~stack[top]] = stack[top + 1];
      }
      if (budget < 0) {
        return Outcome.GAVE_UP;
      } else if (top == 0) {
        return Outcome.NONE;
      }
      end = retry();
    }
    slots[0] = start;
    slots[1] = end;
    return Outcome.FOUND;
  }

  /** Takes up the latest alternative that is left. */
  private int retry() {
    int next = stack[top - 3];
    int at = stack[top - 1];
    if (at > stack[top - 2]) {
      stack[top - 1] = before(at);
    } else {
      top -= 3;
    }
    return advance(next, at);
  }

  /** Runs from an instruction and a position, and gives the end of the match, or -1. */
  private int advance(int first, int from) {
    Instruction[] code = instructions.code;
    int next = first;
    int at = from;
    while (at >= 0 && --budget >= 0) {
      Instruction instruction = code[next++];
      switch (instruction.op) {
        case ONE -> {
          int width = instruction.members.width(text, at);
          at = width == 0 ? -1 : at + width;
        }
        case GREEDY_RUN -> at = run(instruction, next, at);
        case TRY_NEXT -> push(instruction.target, at, at);
        case TRY_TARGET -> {
          push(next, at, at);
          next = instruction.target;
        }
        case JUMP -> next = instruction.target;
        case SAVE -> {
          if (instruction.target < slots.length) {
            push(~instruction.target, slots[instruction.target], 0);
            slots[instruction.target] = at;
          }
        }
        case ASSERT -> at = instruction.assertion.holds(text, at) ? at : -1;
        case MATCH -> {
          return at;
        }
      }
    }
    return -1;
  }

  /**
   * Consumes the longest run, and leaves the shorter ones to be tried. It gives -1 if too short.
   */
  private int run(Instruction run, int next, int from) {
    Members members = run.members;
    int at = from;
    int shortest = from;
    int count = 0;
    for (int width; count < run.max && (width = members.width(text, at)) > 0; ) {
      at += width;
      if (++count == run.min) {
        shortest = at;
      }
    }
    budget -= count;
    if (count > run.min) {
      push(next, shortest, before(at));
    }
    return count < run.min ? -1 : at;
  }

  private int before(int at) {
    return at - Character.charCount(text.codePointBefore(at));
  }

  private void push(int first, int second, int third) {
    if (top == stack.length) {
      if (top > MOST_STACK) {
        budget = -1;
        return;
      }
      stack = Arrays.copyOf(stack, 2 * top);
    }
    stack[top] = first;
    stack[top + 1] = second;
    stack[top + 2] = third;
    top += 3;
  }
}
