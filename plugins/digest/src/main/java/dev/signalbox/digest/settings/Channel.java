package dev.signalbox.digest.settings;

import dev.signalbox.api.Doc;
import dev.signalbox.api.Secret;
import org.jspecify.annotations.Nullable;

/** One entry of {@code notify}. */
public record Channel(
    @Doc("Name in receipts") String name,
    @Doc("Kind of receiver") Type type,
    @Doc("The webhook's URL; for Telegram, a Bot API server other than the public one")
        @Nullable Secret url,
    @Doc("Telegram's bot token, or a bearer token for a webhook") @Nullable Secret token,
    @Doc("Telegram's chat: a number, or `@name`") @Nullable String chatId) {
  /** The kinds of receiver. */
  public enum Type {
    WEBHOOK,
    SLACK,
    TELEGRAM
  }

  public Channel {
    if (type == Type.TELEGRAM && (token == null || chatId == null)) {
      throw new IllegalArgumentException("a telegram channel needs token and chat_id");
    }
    if (type != Type.TELEGRAM && url == null) {
      throw new IllegalArgumentException("a webhook or slack channel needs url");
    }
    if (type != Type.TELEGRAM && chatId != null) {
      throw new IllegalArgumentException("only a telegram channel takes chat_id");
    }
    if (type == Type.SLACK && token != null) {
      throw new IllegalArgumentException(
          "a slack channel takes its incoming webhook's url, and no token");
    }
  }
}
