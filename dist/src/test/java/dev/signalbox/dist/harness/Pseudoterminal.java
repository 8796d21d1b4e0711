package dev.signalbox.dist.harness;

import static java.util.stream.Collectors.joining;

/** Runs the product with a terminal on its standard streams, by util-linux's script(1). */
public final class Pseudoterminal {
  private Pseudoterminal() {}

  /** All that the terminal was sent, escape sequences included, with plain line ends. */
  public static String run(Product product, int columns, String... arguments) {
    ProcessBuilder builder = product.command(arguments);
    String line =
        builder.command().stream()
            .map(word -> "'" + word.replace("'", "'\\''") + "'")
            .collect(joining(" "));
    builder.command("script", "-qec", "stty cols " + columns + " rows 40; " + line, "/dev/null");
    return new Child(builder, false).exit().out().replace("\r\n", "\n");
  }

  /** What stays on the screen, without its colours. */
  public static String plain(String sent) {
    return sent.replaceAll("(?m)^[^\n]*\r\033\\[K", "").replaceAll("\033\\[\\d+m", "");
  }
}
