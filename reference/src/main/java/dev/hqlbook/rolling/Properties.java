package dev.hqlbook.rolling;

import java.util.List;

/**
 * A hook's {@code rollingHookProps}, read by name and type. A method that finds a value of another
 * type throws a {@link #refusal}. A null counts as left out.
 */
public interface Properties {
  /** Whether the property is there and not null. */
  boolean has(String name);

  /** A string, which is empty if it is left out. */
  String text(String name);

  /** A string that must be there, and not be empty. */
  String required(String name);

  /** One of {@code choices}, or the empty string if it is left out. */
  String choice(String name, List<String> choices);

  /** True or false, or {@code otherwise} if it is left out. */
  boolean flag(String name, boolean otherwise);

  /** A whole number that is not negative, or {@code otherwise} if it is left out. */
  long count(String name, long otherwise);

  /** A list of distinct strings, which is empty if it is left out. */
  List<String> names(String name);

  /** The properties inside this one, of which there are none if it is left out. */
  Properties inside(String name);

  /** Refuses the first property that nobody has asked for. */
  void refuseOthers();

  /** The property's full name as the user spells it. */
  String spelt(String name);

  /** The exception with which to refuse a property: its name, and then {@code complaint}. */
  RuntimeException refusal(String name, String complaint);
}
