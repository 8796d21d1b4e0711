package dev.signalbox.digest.settings;

import dev.signalbox.api.Doc;
import dev.signalbox.api.Secret;
import org.jspecify.annotations.Nullable;

/** The section {@code llm}. */
public record Model(
    @Doc("The API that the server speaks") Provider provider,
    @Doc("Base URL, such as `https://llm.example.com/v1`; by default the provider's own")
        @Nullable String url,
    @Doc("The model's name") String model,
    @Doc("The key, if the server wants one") @Nullable Secret apiKey) {
  /** The APIs. */
  public enum Provider {
    OPENAI,
    ANTHROPIC
  }
}
