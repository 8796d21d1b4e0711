package dev.signalbox.toolkit.logs;

import java.util.ArrayList;
import java.util.List;

/**
 * A message's words, and the gaps before, between and after them.
 *
 * @param key what messages must share to be one group without further evidence
 * @param gaps one more than there are words
 */
record Shape(Shape.Key key, List<String> gaps) {
  /** A bit of {@code values} is set for each gap that holds a value. */
  record Key(String level, List<String> words, long values) {
    boolean hasValue(int gap) {
      return (values >>> gap & 1) != 0;
    }
  }

  private static final int MOST_WORDS = Long.SIZE - 1;

  static Shape of(String level, String message) {
    List<String> words = new ArrayList<>();
    List<String> gaps = new ArrayList<>();
    StringBuilder gap = new StringBuilder(64);
    long values = 0;
    int at = 0;
    Tokens tokens = new Tokens(message);
    while (tokens.next()) {
      appendSqueezed(gap, message, at, tokens.start());
      at = tokens.end();
      if (!isWording(tokens, level)) {
        values |= 1L << words.size();
        if (tokens.kind() == Tokens.Kind.VALUE) {
          Gaps.appendValue(gap, Words.isCalendar(tokens.token()) ? "0" : tokens.token());
        } else {
          gap.append(tokens.token());
        }
      } else if (words.size() == MOST_WORDS) {
        gap.append('…');
        at = message.length();
        break;
      } else {
        gaps.add(Gaps.of(gap));
        gap.setLength(0);
        words.add(tokens.token());
        // An empty value is a value.
        if (message.startsWith("= ", at) || (at == message.length() - 1 && message.endsWith("="))) {
          values |= 1L << words.size();
        }
      }
    }
    appendSqueezed(gap, message, at, message.length());
    gaps.add(Gaps.of(gap));
    return new Shape(new Key(level, words, values), gaps);
  }

  /** Codes tell errors apart. In other lines only a server's error is news. */
  private static boolean isWording(Tokens tokens, String level) {
    return tokens.kind() == Tokens.Kind.WORD
        || (tokens.kind() == Tokens.Kind.CODE
            && (Levels.isError(level) || Codes.isServerError(tokens.token())));
  }

  private static void appendSqueezed(StringBuilder gap, String text, int from, int to) {
    for (int i = from; i < to; i++) {
      char c = text.charAt(i);
      if (c > ' ' || c == '\n') {
        gap.append(c);
      } else if (gap.isEmpty() || gap.charAt(gap.length() - 1) != ' ') {
        gap.append(' ');
      }
    }
  }

  /** Keeps of each gap what it shares with that of another shape with the same key. */
  void absorb(Shape other) {
    for (int i = 0; i < gaps.size(); i++) {
      if (key.hasValue(i)) {
        gaps.set(i, Gaps.common(gaps.get(i), other.gaps.get(i)));
      }
    }
  }

  /** This shape with some words taken for values: one bit of {@code loose} for each. */
  Shape without(long loose) {
    List<String> words = new ArrayList<>();
    List<String> wider = new ArrayList<>();
    StringBuilder gap = new StringBuilder();
    long values = 0;
    for (int i = 0; i < gaps.size(); i++) {
      boolean value = (loose >>> i & 1) != 0;
      values |= value || key.hasValue(i) ? 1L << words.size() : 0;
      gap.append(gaps.get(i));
      if (value) {
        gap.append(key.words().get(i));
      } else {
        wider.add(Gaps.of(gap));
        gap.setLength(0);
        if (i < key.words().size()) {
          words.add(key.words().get(i));
        }
      }
    }
    return new Shape(new Key(key.level(), words, values), wider);
  }

  String template() {
    StringBuilder text = new StringBuilder(gaps.getFirst());
    for (int i = 0; i < key.words().size(); i++) {
      text.append(key.words().get(i)).append(gaps.get(i + 1));
    }
    return Gaps.shown(text).replace("\n", " | ");
  }
}
