package dev.signalbox.digest.tools;

import static java.util.Objects.requireNonNull;

import dev.signalbox.api.Call;
import dev.signalbox.api.Failure;
import dev.signalbox.digest.archive.Archive;
import dev.signalbox.digest.archive.Deliveries;
import dev.signalbox.digest.archive.Reports;
import dev.signalbox.digest.report.Report;
import dev.signalbox.digest.settings.Channel;
import dev.signalbox.digest.settings.Location;
import dev.signalbox.digest.settings.Sections;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * The doctor's check of the archive and of what is owed from it. It changes nothing and sends
 * nothing.
 */
public record ArchiveCheck(Supplier<Sections> settings, Archive archive) {
  private static final long LEAST_FREE_BYTES = 1 << 20;

  public String run(Call call) {
    Sections.Digest digest = settings.get().digest();
    Location location = archive.location();
    if (location instanceof Location.File file) {
      checkWritable(file.path());
    }
    String held =
        archive
            .read(
                sql -> {
                  for (Channel channel : digest.channels()) {
                    long failing = new Deliveries(sql).failing(channel.name());
                    if (failing > 0) {
                      throw new Failure(
                          Failure.Kind.UNREACHABLE,
                          "Delivery to "
                              + channel.name()
                              + " is failing, with "
                              + failing
                              + " waiting",
                          "Read the receipts in `signalbox call list_reports`, and mend that entry of digest.notify.");
                    }
                  }
                  long total =
                      new Reports(sql).page(new Reports.Filter(null, null, null), 0).total();
                  return total + (total == 1 ? " report" : " reports");
                })
            .orElse("not made yet");
    return location
        + ", "
        + held
        + "; "
        + digest
            .scheduleOf(Report.Type.DIGEST)
            .map(schedule -> "next digest at " + schedule.after(call.now()))
            .orElse("no schedule");
  }

  private static void checkWritable(Path file) {
    Path folder = requireNonNull(file.getParent());
    while (!Files.exists(folder)) {
      folder = requireNonNull(folder.getParent());
    }
    if (!Files.isDirectory(folder)
        || !Files.isWritable(folder)
        || (Files.exists(file) && !Files.isWritable(file))) {
      throw new Failure(
          Failure.Kind.PERMISSION_DENIED,
          "The archive (" + file + ") cannot be written",
          "Give this user the right to write it and its folder, or name another digest.database.");
    }
    if (folder.toFile().getUsableSpace() < LEAST_FREE_BYTES) {
      throw new Failure(
          Failure.Kind.SERVER_ERROR,
          "The disk of the archive (" + file + ") is full",
          "Free some space.");
    }
  }
}
