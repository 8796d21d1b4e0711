package dev.signalbox.digest.delivery;

import dev.signalbox.api.Attempt;
import dev.signalbox.api.Call;
import dev.signalbox.api.PluginContext;
import dev.signalbox.digest.archive.Archive;
import dev.signalbox.digest.archive.Claim;
import dev.signalbox.digest.archive.Deliveries;
import dev.signalbox.digest.settings.Channel;
import dev.signalbox.digest.settings.Sections;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Works through what is owed. One process at a time serves a channel, and a receipt is written only
 * after the attempt.
 */
public record Courier(
    PluginContext context, Supplier<Sections> settings, Archive archive, Clients clients) {
  private static final Duration FIRST_RETRY = Duration.ofSeconds(5);
  private static final Duration SLOWEST_RETRY = Duration.ofMinutes(30);

  /** No attempt starts with less time than this, so that none is cut off before its receipt. */
  private static final Duration MARGIN = Duration.ofMinutes(1);

  /** Where new reports go. The demo sends nothing. */
  public List<Channel> channels() {
    return context.demo() ? List.of() : settings.get().digest().channels();
  }

  /** Sends all that is due. A channel stops at its first failure, and holds up no other. */
  public void deliver(Call call) {
    List<Channel> channels = channels();
    call.each(channels, channels.size(), channel -> drain(channel, call)).forEach(Attempt::get);
  }

  private int drain(Channel channel, Call call) {
    int sent = 0;
    if (next(channel).isPresent()) {
      try (Claim claim = archive.claim(List.of("channel " + channel.name()))) {
        while (!claim.names().isEmpty()
            && call.timeLeft().compareTo(MARGIN) > 0
            && sendNext(new Sender(clients, channel))) {
          sent++;
        }
      }
    }
    return sent;
  }

  private boolean sendNext(Sender sender) {
    Deliveries.Owed owed = next(sender.channel()).orElse(null);
    if (owed == null || !ready(owed.readyAt(), sender.pause())) {
      return false;
    }
    Sender.Outcome outcome = sender.send(owed.report());
    String channel = sender.channel().name();
    String error = outcome.error() == null ? null : context.cleaner().clean(outcome.error());
    Instant now = context.clock().instant();
    Duration backoff =
        Collections.min(
            List.of(FIRST_RETRY.multipliedBy(1L << Math.min(owed.attempts(), 20)), SLOWEST_RETRY));
    archive.change(
        sql -> {
          new Deliveries(sql)
              .attempted(
                  owed.report().id(),
                  channel,
                  now,
                  error == null ? null : now.plus(backoff),
                  error,
                  outcome.reference());
          new Deliveries(sql).rest(channel, now.plus(outcome.rest()));
        });
    if (error != null) {
      context
          .logger()
          .log(
              System.Logger.Level.WARNING,
              "Report "
                  + owed.report().id()
                  + " did not reach "
                  + channel
                  + " and will be tried again. "
                  + error);
    }
    return error == null;
  }

  /** Waits out the channel's usual pause; a longer rest is left to a later round. */
  private boolean ready(Instant at, Duration pause) {
    Duration wait = Duration.between(context.clock().instant(), at);
    if (wait.compareTo(pause) > 0) {
      return false;
    }
    try {
      Thread.sleep(Math.max(0, wait.toMillis() + 1));
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private Optional<Deliveries.Owed> next(Channel channel) {
    return archive
        .read(sql -> new Deliveries(sql).next(channel.name(), context.clock().instant()))
        .flatMap(owed -> owed);
  }
}
