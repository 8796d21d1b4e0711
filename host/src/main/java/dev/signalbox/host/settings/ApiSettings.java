package dev.signalbox.host.settings;

import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Env;
import dev.signalbox.api.Secret;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who may use the HTTP endpoint. Only {@code serve} reads this section. */
public record ApiSettings(
    @Doc("A bearer token with full access") @Env("SIGNALBOX_TOKEN") @Nullable Secret token,
    @Doc("Host names accepted beside loopback") @Default("[]") List<String> hosts) {}
