package dev.signalbox.host.cli;

import dev.signalbox.api.Sparse;

/**
 * One line of {@code signalbox doctor}.
 *
 * @param cure what to do about it, unless all is well
 */
record Finding(Area area, String name, Status status, String detail, @Sparse String cure) {
  enum Area {
    SETTINGS,
    PLUGINS,
    SOURCES,
    ACCESS,
    CHECKS
  }

  /** A warning is about something that works, or that only some uses need. */
  enum Status {
    OK,
    WARNING,
    FAULT
  }

  static Finding ok(Area area, String name, String detail) {
    return new Finding(area, name, Status.OK, detail, "");
  }

  static Finding warning(Area area, String name, String detail, String cure) {
    return new Finding(area, name, Status.WARNING, detail, cure);
  }

  static Finding fault(Area area, String name, String detail, String cure) {
    return new Finding(area, name, Status.FAULT, detail, cure);
  }
}
