package dev.signalbox.toolkit;

/** Sentences that several tools' descriptions share. */
public final class Phrases {
  public static final String TOTALS =
      " A *_total already includes all that is shown or omitted: never add to it.";

  private Phrases() {}
}
