package dev.hqlbook.rolling;

import java.util.List;

/**
 * A hook's {@code rollingHookProps}, read by name and type. A method that finds a value of another
 * type throws a {@link #refusal}. A null counts as left out.
 */
public abstract class Properties {
  /** For the sink, and for a stand-in in a test of a hook. */
  protected Properties() {}

  /** Whether the property is there and not null. */
  public abstract boolean has(String name);

  /** A string, which is empty if it is left out. */
  public abstract String text(String name);

  /** A string that must be there, and not be empty. */
  public abstract String required(String name);

  /** One of {@code choices}, or the empty string if it is left out. */
  public abstract String choice(String name, List<String> choices);

  /** True or false, or {@code otherwise} if it is left out. */
  public abstract boolean flag(String name, boolean otherwise);

  /** A whole number that is not negative, or {@code otherwise} if it is left out. */
  public abstract long count(String name, long otherwise);

  /** A list of distinct strings, which is empty if it is left out. */
  public abstract List<String> names(String name);

  /** The properties inside this one, of which there are none if it is left out. */
  public abstract Properties inside(String name);

  /** Refuses the first property that nobody has asked for. */
  public abstract void refuseOthers();

  /** The property's full name as the user spells it. */
  public abstract String spelt(String name);

  /** The exception with which to refuse a property: its name, and then {@code complaint}. */
  public abstract RuntimeException refusal(String name, String complaint);
}
