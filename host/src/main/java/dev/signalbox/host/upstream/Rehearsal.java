package dev.signalbox.host.upstream;

/**
 * Sets up the classes of a first request while a start still waits for other things. It sends
 * nothing.
 */
public final class Rehearsal {
  private Rehearsal() {}

  public static void run() {
    new Pool(Endpoint.parse("http://localhost"), null, null, 1).close();
  }
}
