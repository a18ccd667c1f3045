package dev.hqlbook.diagnostic;

/** A range of a program's text, from a start index up to an exclusive end index. */
public record Span(Source source, int start, int end) {
  /** From the start of this span to the end of a later one. */
  public Span to(Span last) {
    return new Span(source, start, last.end);
  }

  /** The text that the span covers. */
  public String text() {
    return source.text().substring(start, end);
  }

  /** The line of the start, from 1. */
  public int line() {
    return 1 + (int) source.text().chars().limit(start).filter(c -> c == '\n').count();
  }

  /** The column of the start, from 1, in code points. */
  public int column() {
    return 1 + source.text().codePointCount(lineStart(), start);
  }

  /** The whole line on which the span starts, without its line feed. */
  public String lineText() {
    int lineEnd = source.text().indexOf('\n', start);
    return source.text().substring(lineStart(), lineEnd < 0 ? source.text().length() : lineEnd);
  }

  /** {@code ORIGIN:LINE:COLUMN}. */
  public String location() {
    return source.origin() + ":" + line() + ":" + column();
  }

  private int lineStart() {
    return source.text().lastIndexOf('\n', start - 1) + 1;
  }
}
