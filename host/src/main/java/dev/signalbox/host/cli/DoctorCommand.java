package dev.signalbox.host.cli;

import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Terminal;
import dev.signalbox.api.Terminal.Style;
import dev.signalbox.host.Host;
import dev.signalbox.host.bind.Encoder;
import dev.signalbox.host.cli.Finding.Status;
import dev.signalbox.host.json.JsonText;
import dev.signalbox.host.safety.Secrets;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** {@code signalbox doctor}: prints an {@link Examination}. */
final class DoctorCommand {
  private static final int WIDEST_NAME = 20;

  record Arguments(@Doc("The form of the report.") @Default("text") CallCommand.Output output) {}

  record Report(long faults, long warnings, List<Finding> findings) {}

  static final Subcommand COMMAND =
      Subcommand.of(
          "doctor",
          """
      Check the settings, the plugins, every source and the token.
      Each fault comes with its cure, and makes the exit status 1.

      Examples:
        signalbox doctor
        signalbox doctor --config signalbox.yaml --env-file .env --output json""",
          Arguments.class,
          DoctorCommand::run);

  private DoctorCommand() {}

  private static int run(Arguments arguments, Host host, Streams streams) {
    List<Finding> findings = new Examination(host, streams.progress()).run();
    Report report =
        new Report(count(findings, Status.FAULT), count(findings, Status.WARNING), findings);
    Secrets secrets = host.startup().secrets();
    if (arguments.output() == CallCommand.Output.JSON) {
      streams.out().println(JsonText.string(new Encoder(secrets::strike).encode(report)));
    } else {
      print(report, streams, secrets);
    }
    return report.faults() == 0 ? Main.DONE : Main.FAILED;
  }

  private static void print(Report report, Streams streams, Secrets secrets) {
    int width =
        report.findings().stream()
            .mapToInt(finding -> Terminal.columns(finding.name()))
            .filter(length -> length <= WIDEST_NAME)
            .max()
            .orElse(0);
    int indent = "  FAULT  ".length() + width + 2;
    UnaryOperator<String> text =
        raw -> streams.wrap(secrets.strike(raw).replaceAll("\\p{Cc}+", " "), indent);
    Finding.Area area = null;
    for (Finding finding : report.findings()) {
      if (finding.area() != area) {
        area = finding.area();
        streams
            .out()
            .println(
                streams.paint(
                    Style.BOLD,
                    area.name().charAt(0) + area.name().substring(1).toLowerCase(Locale.ROOT)));
      }
      String mark =
          switch (finding.status()) {
            case OK -> streams.paint(Style.GREEN, "ok   ");
            case WARNING -> streams.paint(Style.YELLOW, "warn ");
            case FAULT -> streams.paint(Style.RED, "FAULT");
          };
      int gap = width - Terminal.columns(finding.name());
      streams
          .out()
          .println(
              "  "
                  + mark
                  + "  "
                  + finding.name()
                  + (gap < 0 ? "\n" + " ".repeat(indent) : " ".repeat(gap + 2))
                  + text.apply(finding.detail()));
      if (!finding.cure().isEmpty()) {
        streams
            .out()
            .println(
                " ".repeat(indent)
                    + streams.paint(Style.CYAN, text.apply("Cure: " + finding.cure())));
      }
    }
    streams
        .out()
        .println(
            "\n"
                + (report.faults() == 0
                    ? "No faults"
                    : Examination.counted(report.faults(), "fault"))
                + (report.warnings() == 0
                    ? "."
                    : ", " + Examination.counted(report.warnings(), "warning") + "."));
  }

  private static long count(List<Finding> findings, Status status) {
    return findings.stream().filter(finding -> finding.status() == status).count();
  }
}
