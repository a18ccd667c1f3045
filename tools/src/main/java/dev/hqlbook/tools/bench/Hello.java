package dev.hqlbook.tools.bench;

/** The least that a Java program can do, against which start-up is measured. */
public final class Hello {
  private Hello() {}

  /** Prints what {@code hql '1 + 1'} does. */
  public static void main(String[] arguments) {
    System.out.println("2");
  }
}
