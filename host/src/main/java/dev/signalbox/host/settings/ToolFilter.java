package dev.signalbox.host.settings;

import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which tools the catalog offers. */
public record ToolFilter(
    @Doc("Offer only these tools; globs are allowed") @Nullable List<String> include,
    @Doc("Never offer these tools; globs are allowed") @Default("[]") List<String> exclude) {
  public boolean offers(String tool) {
    return (include == null || Globs.match(include, tool)) && !Globs.match(exclude, tool);
  }
}
