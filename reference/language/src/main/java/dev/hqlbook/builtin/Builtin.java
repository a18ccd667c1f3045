package dev.hqlbook.builtin;

import dev.hqlbook.library.Catalog;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One built-in. Several may share a name; a call takes the first whose signature fits.
 *
 * <p>A signature is written as a {@code fn} header without the keyword, such as {@code split(text:
 * String, separator: String, limit: Int = 0): List<String>}. Beyond a {@code fn} it may have a
 * literal default, an optional parameter ({@code format?: Format}), a lone {@code *} after which
 * parameters are named-only, a dotted name ({@code env.var}), and the types {@code Any}, {@code
 * SortKey}, {@code Type<T>} and {@code Like<T>}. A constant's is {@code stdin: Stdin}. The first
 * parameter is the input: what a pipe or a receiver supplies, and what is lifted over Option.
 *
 * <p>Its options are set only while the {@link Catalog} is being filled.
 */
public final class Builtin {
  /** How a built-in computes its result. */
  public sealed interface Body {}

  /** Computes the result from the arguments. */
  public non-sealed interface Plain extends Body {
    Value apply(Call call);
  }

  /**
   * Transforms the input's elements one at a time, without reading argument 0. The type of the
   * result decides whether that happens at once, into a List or Set, or lazily.
   */
  public non-sealed interface Staged extends Body {
    Stage stage(Call call);
  }

  /** Consumes the input's elements into one result, without reading argument 0. */
  public non-sealed interface Folding extends Body {
    Fold fold(Call call);
  }

  /** What the checker must know beyond the signature. */
  public enum Trait {
    /** Read as {@code x.name}, with no parentheses. */
    FIELD,
    /** Tried only for {@code x.name()}, where another built-in has the name in {@code name(x)}. */
    DOT_ONLY,
    /** Reads Data as the record type that it is given, so it takes what {@code data | T} takes. */
    READS_RECORD,
    /** Named by {@code hql check} among a function's effects. */
    EFFECTFUL,
    /** Refuses a Set because it "keeps positions", not for want of "a stable order". */
    KEEPS_POSITIONS,
    /** May make equal results of different elements, which a Set would hold once. */
    MAY_MERGE,
    /** Removes duplicates on purpose, so a mapped Set before it loses nothing. */
    DROPS_REPEATS,
    /** Gives another answer if an element comes twice, and so refuses a mapped Set. */
    COUNTS_REPEATS,
    /** Takes only elements whose kind is not known until run time, or that may be absent. */
    OVER_DATA,
    /** Left out when an error lists the inputs that the name's other signatures take. */
    UNLISTED,
    /** Gives the first rows of a window's partition, as a {@code PrefixView}. */
    GIVES_PREFIX,
    /** Holds nothing back for the end of its input, so a pass can give a result and go on. */
    RESUMABLE
  }

  private final String name;
  private final String family;
  private final String description;
  private final Body body;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private final String signature;
  private final List<String[]> expansions = new ArrayList<>();
  private @Nullable String module;
  private @Nullable TypingRule decision;
  private @Nullable TypingRule refinement;

  Builtin(String family, String signature, String description, Body body) {
    int end = 0;
    while ("<(:".indexOf(signature.charAt(end)) < 0) {
      end++;
    }
    this.name = signature.substring(0, end);
    this.family = family;
    this.signature = signature;
    this.description = description;
    this.body = body;
  }

  /**
   * Makes one signature for each of {@code types}, in place of {@code $}: {@code abs(n: $): $}.
   * List narrower types first.
   */
  public Builtin over(String... types) {
    expansions.add(types);
    return this;
  }

  public Builtin is(Trait trait) {
    traits.add(trait);
    return this;
  }

  /** Makes it available only after {@code import module}. */
  public Builtin in(String requiredModule) {
    module = requiredModule;
    return this;
  }

  /** Leaves all typing to {@code rule}. The signature then only names the parameters. */
  public Builtin decidedBy(TypingRule rule) {
    decision = rule;
    return this;
  }

  /** Has {@code rule} look at each call that fits the signature. */
  public Builtin refinedBy(TypingRule rule) {
    refinement = rule;
    return this;
  }

  public String name() {
    return name;
  }

  /** The title under which the index and {@code hql builtins} list it. */
  public String family() {
    return family;
  }

  public List<String> signatures() {
    List<String> all = new ArrayList<>();
    for (String[] types : expansions) {
      for (String type : types) {
        all.add(signature.replace("$", type));
      }
    }
    return all.isEmpty() ? List.of(signature) : all;
  }

  public String description() {
    return description;
  }

  public Body body() {
    return body;
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** Whether it is a value such as {@code stdin}, not something to call. */
  public boolean isConstant() {
    return signature.charAt(name.length()) == ':';
  }

  public @Nullable String module() {
    return module;
  }

  public @Nullable TypingRule decision() {
    return decision;
  }

  public @Nullable TypingRule refinement() {
    return refinement;
  }
}
