package dev.signalbox.host.call;

/** Where a call's progress goes. */
public interface Progress {
  Progress NONE = (_, _, _) -> {};

  void report(double done, double total, String message);
}
