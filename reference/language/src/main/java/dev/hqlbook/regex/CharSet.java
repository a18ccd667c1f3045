package dev.hqlbook.regex;

import java.util.BitSet;
import java.util.List;

/**
 * A set of code points. Testing one is cheap. Listing them all may scan the whole of Unicode, so
 * only {@link Automaton} asks for that.
 */
interface CharSet {
  /** One past the last code point. */
  int END = Character.MAX_CODE_POINT + 1;

  boolean contains(int codePoint);

  /** The members, in a new set. */
  BitSet members();

  static Range of(int codePoint) {
    return new Range(codePoint, codePoint);
  }

  /** From {@code first} to {@code last}, both included. */
  record Range(int first, int last) implements CharSet {
    @Override
    public boolean contains(int codePoint) {
      return codePoint >= first && codePoint <= last;
    }

    @Override
    public BitSet members() {
      BitSet members = new BitSet();
      members.set(first, last + 1);
      return members;
    }
  }

  record Union(List<CharSet> parts) implements CharSet {
    @Override
    public boolean contains(int codePoint) {
      for (CharSet part : parts) {
        if (part.contains(codePoint)) {
          return true;
        }
      }
      return false;
    }

    @Override
    public BitSet members() {
      BitSet members = new BitSet();
      parts.forEach(part -> members.or(part.members()));
      return members;
    }
  }

  record Complement(CharSet excluded) implements CharSet {
    @Override
    public boolean contains(int codePoint) {
      return !excluded.contains(codePoint);
    }

    @Override
    public BitSet members() {
      BitSet members = excluded.members();
      members.flip(0, END);
      return members;
    }
  }

  /** A set, and every other case of its members. */
  record AnyCase(CharSet written) implements CharSet {
    @Override
    public boolean contains(int codePoint) {
      int variant = codePoint;
      do {
        if (written.contains(variant)) {
          return true;
        }
        variant = CaseFolding.next(variant);
      } while (variant != codePoint);
      return false;
    }

    @Override
    public BitSet members() {
      BitSet members = written.members();
      CaseFolding.close(members);
      return members;
    }
  }

  /** A set that is defined by a property of Unicode. */
  interface Property extends CharSet {
    @Override
    default BitSet members() {
      BitSet members = new BitSet();
      for (int codePoint = 0; codePoint < END; codePoint++) {
        if (contains(codePoint)) {
          members.set(codePoint);
        }
      }
      return members;
    }
  }

  /** The code points of some general categories, with a bit for each {@link Character#getType}. */
  record Categories(int types) implements Property {
    @Override
    public boolean contains(int codePoint) {
      return (types >>> Character.getType(codePoint) & 1) != 0;
    }
  }

  record Script(Character.UnicodeScript script) implements Property {
    @Override
    public boolean contains(int codePoint) {
      return Character.UnicodeScript.of(codePoint) == script;
    }
  }
}
