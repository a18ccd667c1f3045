package dev.hqlbook.regex;

import dev.hqlbook.regex.Node.Repeat;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pattern as instructions for the {@link Backtracker}. It does not change once it is built. */
final class Instructions {
  enum Op {
    /** Consumes one character of the set. */
    ONE,
    /** Consumes from {@code min} to {@code max} characters of the set, as many as will do. */
    GREEDY_RUN,
    /** Goes on with the next instruction, and failing that at the target. */
    TRY_NEXT,
    /** Goes on at the target, and failing that with the next instruction. */
    TRY_TARGET,
    JUMP,
    /** Stores the position in the slot that is its target. */
    SAVE,
    ASSERT,
    MATCH
  }

  /** An operation, with those of the operands that it uses. */
  static final class Instruction {
    final Op op;
    Members members = Members.NONE;
    Node.Assertion assertion = Node.Assertion.TEXT_START;
    int min;
    int max;
    int target;

    Instruction(Op op) {
      this.op = op;
    }
  }

  /** A set, with a table of its ASCII members. */
  static final class Members {
    static final Members NONE = new Members(new CharSet.Union(List.of()));

    final boolean[] ascii = new boolean[0x80];
    final CharSet all;

    Members(CharSet all) {
      this.all = all;
      for (int c = 0; c < ascii.length; c++) {
        ascii[c] = all.contains(c);
      }
    }

    /** How many chars the member at this position takes, or 0 if there is none. */
    int width(String text, int at) {
      if (at == text.length()) {
        return 0;
      }
      char c = text.charAt(at);
      if (c < 0x80) {
        return ascii[c] ? 1 : 0;
      }
      int codePoint = text.codePointAt(at);
      return all.contains(codePoint) ? Character.charCount(codePoint) : 0;
    }
  }

  final Instruction[] code;

  /** Whether a match can start only at the start of the text. */
  final boolean anchored;

  /** The characters that a match can start with, or null if it may be empty. */
  final @Nullable Members first;

  private Instructions(Instruction[] code, Node root) {
    this.code = code;
    this.anchored = isAnchored(root);
    List<CharSet> starts = new ArrayList<>();
    this.first = addStarts(root, starts) ? null : new Members(new CharSet.Union(starts));
  }

  /**
   * Compiles a pattern, or gives null if it has a loop that may consume nothing, as {@code (a*)*}
   * has. A backtracker and an automaton leave such a loop at different times.
   */
  static @Nullable Instructions of(Node root) {
    if (hasEmptyLoop(root)) {
      return null;
    }
    Emitter emitter = new Emitter();
    emitter.emit(root);
    emitter.add(Op.MATCH);
    return new Instructions(emitter.code.toArray(new Instruction[0]), root);
  }

  private static boolean hasEmptyLoop(Node node) {
    return (node instanceof Repeat repeat
            && repeat.max() == Repeat.UNBOUNDED
            && addStarts(repeat.body(), new ArrayList<>()))
        || node.children().stream().anyMatch(Instructions::hasEmptyLoop);
  }

  private static boolean isAnchored(Node node) {
    if (node instanceof Node.Sequence sequence) {
      return !sequence.parts().isEmpty() && isAnchored(sequence.parts().get(0));
    }
    return node == Node.Assertion.TEXT_START;
  }

  /** Adds the sets that the node's first character may come from. True if it may have none. */
  private static boolean addStarts(Node node, List<CharSet> starts) {
    return switch (node.kind()) {
      case ONE_OF -> {
        starts.add(((Node.OneOf) node).set());
        yield false;
      }
      case ASSERTION -> true;
      case SEQUENCE -> {
        boolean empty = true;
        for (Node part : ((Node.Sequence) node).parts()) {
          empty = empty && addStarts(part, starts);
        }
        yield empty;
      }
      case CHOICE -> {
        boolean empty = false;
        for (Node alternative : ((Node.Choice) node).alternatives()) {
          empty |= addStarts(alternative, starts);
        }
        yield empty;
      }
      case GROUP -> addStarts(((Node.Group) node).body(), starts);
      case REPEAT -> addStarts(((Repeat) node).body(), starts) || ((Repeat) node).min() == 0;
    };
  }

  /** Writes out the instructions. */
  private static final class Emitter {
    private final List<Instruction> code = new ArrayList<>();
    private final IdentityHashMap<CharSet, Members> tables = new IdentityHashMap<>();

    void emit(Node node) {
      switch (node.kind()) {
        case ONE_OF -> add(Op.ONE).members = members((Node.OneOf) node);
        case ASSERTION -> add(Op.ASSERT).assertion = (Node.Assertion) node;
        case SEQUENCE -> node.children().forEach(this::emit);
        case CHOICE -> choice(node.children());
        case GROUP -> group((Node.Group) node);
        case REPEAT -> repeat((Repeat) node);
      }
    }

    private void choice(List<Node> alternatives) {
      List<Instruction> exits = new ArrayList<>();
      for (Node alternative : alternatives.subList(0, alternatives.size() - 1)) {
        Instruction split = add(Op.TRY_NEXT);
        emit(alternative);
        exits.add(add(Op.JUMP));
        split.target = code.size();
      }
      emit(alternatives.get(alternatives.size() - 1));
      pointHere(exits);
    }

    private void group(Node.Group group) {
      add(Op.SAVE).target = 2 * group.number();
      emit(group.body());
      add(Op.SAVE).target = 2 * group.number() + 1;
    }

    private void repeat(Repeat repeat) {
      if (repeat.body() instanceof Node.OneOf one && repeat.greedy()) {
        Instruction run = add(Op.GREEDY_RUN);
        run.members = members(one);
        run.min = repeat.min();
        run.max = repeat.max();
        return;
      }
      int lastCopy = code.size();
      for (int i = 0; i < repeat.min(); i++) {
        lastCopy = code.size();
        emit(repeat.body());
      }
      boolean loops = repeat.max() == Repeat.UNBOUNDED;
      int optional = loops ? Math.max(0, 1 - repeat.min()) : repeat.max() - repeat.min();
      List<Instruction> exits = new ArrayList<>();
      for (int i = 0; i < optional; i++) {
        exits.add(add(repeat.greedy() ? Op.TRY_NEXT : Op.TRY_TARGET));
        lastCopy = code.size();
        emit(repeat.body());
      }
      if (loops) {
        add(repeat.greedy() ? Op.TRY_TARGET : Op.TRY_NEXT).target = lastCopy;
      }
      pointHere(exits);
    }

    private void pointHere(List<Instruction> branches) {
      for (Instruction branch : branches) {
        branch.target = code.size();
      }
    }

    private Members members(Node.OneOf one) {
      return tables.computeIfAbsent(one.set(), Members::new);
    }

    Instruction add(Op op) {
      Instruction instruction = new Instruction(op);
      code.add(instruction);
      return instruction;
    }
  }
}
