package dev.signalbox.digest.delivery;

import static java.util.Objects.requireNonNull;

import dev.signalbox.api.Default;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Http;
import dev.signalbox.api.Reply;
import dev.signalbox.api.Request;
import dev.signalbox.digest.report.Report;
import dev.signalbox.digest.settings.Channel;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes one attempt to send a report to a channel. */
record Sender(Clients clients, Channel channel) {
  private static final long LONGEST_REST_SECONDS = 86_400;

  /**
   * How an attempt went.
   *
   * @param error null if the report arrived
   * @param rest how long the channel must now be left alone
   */
  record Outcome(@Nullable String error, @Nullable String reference, Duration rest) {}

  private record BotReply(boolean ok, @Nullable Message result, @Nullable Parameters parameters) {
    record Message(long messageId) {}

    record Parameters(@Default("0") long retryAfter) {}
  }

  /** Slack and Telegram take a message a second, and a Telegram group twenty a minute. */
  Duration pause() {
    return Duration.ofSeconds(
        switch (channel.type()) {
          case WEBHOOK -> 0;
          case SLACK -> 1;
          case TELEGRAM -> requireNonNull(channel.chatId()).matches("\\d+") ? 1 : 3;
        });
  }

  Outcome send(Report report) {
    try {
      String url = channel.url() == null ? "https://api.telegram.org" : channel.url().reveal();
      Reply reply = request(clients.of("Channel " + channel.name(), url), report).exchange();
      Optional<BotReply> bot = botReply(reply);
      if (reply.status() / 100 == 2
          && (channel.type() != Channel.Type.TELEGRAM || bot.filter(BotReply::ok).isPresent())) {
        return new Outcome(
            null,
            bot.map(BotReply::result)
                .map(message -> Long.toString(message.messageId()))
                .orElse(null),
            pause());
      }
      long asked =
          bot.map(BotReply::parameters)
              .map(BotReply.Parameters::retryAfter)
              .orElseGet(() -> retryAfter(reply));
      return new Outcome(
          "It answered " + reply.status() + ": " + withoutParts(reply.excerpt(), url),
          null,
          Duration.ofSeconds(Math.clamp(asked, pause().toSeconds(), LONGEST_REST_SECONDS)));
    } catch (Failure failure) {
      return new Outcome(failure.what(), null, pause());
    }
  }

  private Request request(Http http, Report report) {
    return switch (channel.type()) {
      case SLACK -> http.post("").json(Messages.slack(report));
      case WEBHOOK -> {
        Request request =
            http.post("").header("Idempotency-Key", Long.toString(report.id())).json(report);
        yield channel.token() == null
            ? request
            : request.header("Authorization", "Bearer " + channel.token().reveal());
      }
      case TELEGRAM -> {
        String[] token = requireNonNull(channel.token()).reveal().split(":", 2);
        if (token.length < 2) {
          throw new Failure(
              Failure.Kind.NOT_CONFIGURED,
              "Its token is not a bot token, which has a colon after the bot's number",
              "");
        }
        yield http.post("/bot{}:{}/sendMessage", token[0], token[1])
            .json(Messages.telegram(report, requireNonNull(channel.chatId())));
      }
    };
  }

  private Optional<BotReply> botReply(Reply reply) {
    try {
      return channel.type() == Channel.Type.TELEGRAM
          ? Optional.of(reply.as(BotReply.class))
          : Optional.empty();
    } catch (Failure fromAProxy) {
      return Optional.empty();
    }
  }

  /** The header holds seconds or a date. */
  private static long retryAfter(Reply reply) {
    String value = reply.header("Retry-After").orElse("").strip();
    try {
      return value.matches("\\d{1,18}")
          ? Long.parseLong(value)
          : Duration.between(
                  reply.date().orElseGet(Instant::now),
                  DateTimeFormatter.RFC_1123_DATE_TIME.parse(value, Instant::from))
              .toSeconds();
    } catch (DateTimeException none) {
      return 0;
    }
  }

  /** A webhook's secret is in its path or query, which a server's error may quote on its own. */
  private static String withoutParts(String text, String url) {
    String clear = text;
    for (String part : url.replaceFirst("^[^/]*//[^/?]*", "").split("[/?&=]")) {
      clear = part.length() < 6 ? clear : clear.replace(part, "***");
    }
    return clear;
  }
}
