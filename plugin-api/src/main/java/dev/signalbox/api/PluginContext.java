package dev.signalbox.api;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.function.Function;

/** What the host gives a plugin. */
public interface PluginContext {
  /** The clock to use outside a call. Tests fix it. */
  Clock clock();

  /** A folder for stored data, which the plugin creates when it first writes. */
  Path dataFolder();

  /** A logger that writes to standard error, without configured secrets. */
  System.Logger logger();

  /** Reads and writes JSON text. */
  Json json();

  /** Cleans text that came from no source, such as a log file. It always masks credentials. */
  Cleaner cleaner();

  /**
   * A client for a URL from the plugin's own settings or command line, never from a tool's caller.
   * It sends no source's credentials. Keep it: each client has its own connections.
   *
   * @param name what errors call the server, such as {@code Slack}
   */
  Http http(String name, String url);

  /** Whether {@code --demo} is on: sources are synthetic, and nothing is to be sent anywhere. */
  boolean demo();

  /**
   * Starts work that belongs to no caller: it may use every source, and the end of the call that
   * started it does not cancel it. It is interrupted after the timeout.
   */
  <T> Future<T> start(Duration timeout, Function<Call, T> work);
}
