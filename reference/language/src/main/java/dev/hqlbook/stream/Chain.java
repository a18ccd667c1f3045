package dev.hqlbook.stream;

import dev.hqlbook.value.Value;
import java.util.List;

/** Stages joined into one receiver, for one pass. */
public final class Chain implements Receiver {
  private final Receiver[] links;
  private final Receiver head;
  private boolean wanting;

  /** Values go through {@code stages} in order, and then to {@code last}. */
  public Chain(List<Stage> stages, Receiver last) {
    links = new Receiver[stages.size() + 1];
    links[stages.size()] = last;
    wanting = !last.equals(SATISFIED);
    for (int i = stages.size() - 1; i >= 0; i--) {
      links[i] = stages.get(i).into(links[i + 1]);
      wanting &= !links[i].equals(SATISFIED);
    }
    head = links[0];
  }

  /** Whether it may be given another value. */
  public boolean wantsMore() {
    return wanting;
  }

  @Override
  public boolean accept(Value value) {
    wanting = head.accept(value);
    return wanting;
  }

  @Override
  public void end() {
    wanting = false;
    for (Receiver link : links) {
      link.end();
    }
  }
}
