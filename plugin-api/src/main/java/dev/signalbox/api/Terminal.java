package dev.signalbox.api;

import java.io.InputStream;
import java.io.PrintStream;

/** A command's standard streams. {@code System.out} is not one of them: it leads to the log. */
public interface Terminal {
  /** Standard input. */
  InputStream in();

  /** Standard output, in UTF-8. When its reader goes away, the process ends quietly. */
  PrintStream out();

  /** Standard error. */
  PrintStream err();

  /** The terminal's width in columns, or 0 when output goes to a file or a pipe. */
  int width();

  /** Whether output may have ANSI colours. */
  boolean colour();
}
