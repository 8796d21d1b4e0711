package dev.signalbox.digest;

import dev.signalbox.api.PluginContext;
import dev.signalbox.api.Registry;
import dev.signalbox.api.SignalPlugin;
import dev.signalbox.digest.archive.Archive;
import dev.signalbox.digest.cycle.Cycle;
import dev.signalbox.digest.cycle.Poll;
import dev.signalbox.digest.cycle.Repeating;
import dev.signalbox.digest.cycle.Scheduler;
import dev.signalbox.digest.delivery.Clients;
import dev.signalbox.digest.delivery.Courier;
import dev.signalbox.digest.prose.Prose;
import dev.signalbox.digest.report.Report;
import dev.signalbox.digest.settings.Sections;
import dev.signalbox.digest.tools.ArchiveCheck;
import dev.signalbox.digest.tools.LatestDigest;
import dev.signalbox.digest.tools.MaintenanceRoutes;
import dev.signalbox.digest.tools.ReportList;
import dev.signalbox.digest.tools.SourceHealth;
import dev.signalbox.digest.tools.Trigger;
import java.time.Duration;
import java.util.function.Supplier;

/** Digests, their archive and delivery, and source health. */
public final class DigestPlugin implements SignalPlugin {
  private static final Duration TICK = Duration.ofSeconds(5);

  @Override
  public void register(Registry registry) {
    wire(registry);
  }

  /** Gives the cycle, through which a test can do the services' work at times of its choosing. */
  static Cycle wire(Registry registry) {
    PluginContext context = registry.context();
    Supplier<Sections> settings = registry.settings(Sections.class);
    Archive archive = new Archive(context, settings);
    Clients clients = new Clients(context);
    Poll poll = new Poll(context, settings, archive);
    Courier courier = new Courier(context, settings, archive, clients);
    Cycle cycle = new Cycle(context, settings, archive, poll, new Prose(context, clients), courier);

    new SourceHealth(settings, archive).register(registry);
    registry.tool(new LatestDigest(settings, archive).tool());
    registry.tool(new ReportList(archive).tool());
    new Trigger(cycle).register(registry);
    new MaintenanceRoutes(context, archive).register(registry);
    registry.check("archive", new ArchiveCheck(settings, archive)::run);

    registry.service(
        new Repeating(
            context,
            "The poll of sources",
            () -> settings.get().sourceHealth().interval(),
            poll::all));
    registry.service(
        new Repeating(
            context,
            "The scheduled digest",
            () -> TICK,
            call -> new Scheduler(cycle).runDue(Report.Type.DIGEST, call)));
    registry.service(
        new Repeating(
            context,
            "The trends report",
            () -> TICK,
            call -> new Scheduler(cycle).runDue(Report.Type.TRENDS, call)));
    registry.service(new Repeating(context, "Delivery", () -> TICK, courier::deliver));
    registry.onUnload(archive);
    return cycle;
  }
}
