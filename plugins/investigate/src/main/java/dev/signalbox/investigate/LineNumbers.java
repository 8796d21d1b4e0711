package dev.signalbox.investigate;

import java.io.PrintStream;
import java.util.Arrays;

/** Where a pattern's entries are in a file. Only the first is kept unless all are asked for. */
final class LineNumbers {
  private long first = Long.MAX_VALUE;
  private long[] all = new long[0];
  private int size;

  void see(long number) {
    first = Math.min(first, number);
  }

  void keep(long number) {
    if (size == all.length) {
      all = Arrays.copyOf(all, size + size / 2 + 1);
    }
    all[size++] = number;
  }

  /**
   * The longer list takes in the shorter, so that joining many groups copies each number seldom.
   */
  LineNumbers and(LineNumbers other) {
    if (other.size > size) {
      return other.and(this);
    }
    see(other.first);
    for (int i = 0; i < other.size; i++) {
      keep(other.all[i]);
    }
    return this;
  }

  long first() {
    return first;
  }

  /** Prints those kept, ascending and with commas between. */
  void print(PrintStream out) {
    Arrays.sort(all, 0, size);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < size; i++) {
      text.append(i == 0 ? "" : ",").append(all[i]);
      if (text.length() > 8192) {
        out.print(text);
        text.setLength(0);
      }
    }
    out.print(text);
  }
}
