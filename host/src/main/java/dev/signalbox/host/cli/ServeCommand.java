package dev.signalbox.host.cli;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Doc;
import dev.signalbox.api.Route;
import dev.signalbox.host.Host;
import dev.signalbox.host.deadline.Faults;
import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.gate.Gate;
import dev.signalbox.host.settings.ApiSettings;
import dev.signalbox.host.settings.Settings;
import dev.signalbox.host.settings.SettingsException;
import dev.signalbox.host.transport.HttpEndpoint;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.UnresolvedAddressException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code signalbox serve}: the HTTP endpoint and the plugins' services, until the process is
 * stopped.
 */
final class ServeCommand {
  private static final String USUAL = "127.0.0.1:8930";

  record Arguments(
      @Doc("HOST:PORT to listen on; else SIGNALBOX_ADDR, else " + USUAL + ".")
          @Nullable String addr) {}

  static final Subcommand COMMAND =
      Subcommand.of(
          "serve",
          """
      Serve every tool as MCP over HTTP, at /mcp.
      Examples:
        signalbox serve --demo
        SIGNALBOX_TOKEN=… signalbox serve --config signalbox.yaml --addr 127.0.0.1:9000""",
          Arguments.class,
          ServeCommand::run);

  private ServeCommand() {}

  private static int run(Arguments arguments, Host host, Streams streams) throws Exception {
    String addr =
        requireNonNullElse(
            arguments.addr(),
            requireNonNullElse(host.startup().environment().get("SIGNALBOX_ADDR"), USUAL));
    InetSocketAddress address = address(addr);
    ApiSettings api = Main.start(host).deployment().settings().api();
    String generated =
        host.startup().options().demo() && api.everyToken().isEmpty()
            ? host.startup().secrets().remember(newToken())
            : null;
    if (generated == null) {
      AccessWarnings.all(host.deployment())
          .forEach(warning -> streams.err().println("signalbox: " + warning));
    }
    String name =
        switch (address.getHostString()) {
          case "0.0.0.0" -> "127.0.0.1";
          case "[::]" -> "[::1]";
          case String other -> other;
        };
    Gate gate =
        new Gate(
            () -> host.deployment().settings().api(),
            generated == null ? List.of() : List.of(ApiSettings.Token.full(() -> generated)),
            name);
    HttpEndpoint endpoint = new HttpEndpoint(address, gate, host, streams.err());
    int port;
    try {
      port = endpoint.start();
    } catch (IOException e) {
      streams
          .err()
          .println(
              "signalbox: cannot listen on "
                  + addr
                  + ": "
                  + (e.getCause() instanceof UnresolvedAddressException
                      ? "the name does not resolve"
                      : requireNonNullElse(e.getCause(), e).getMessage())
                  + ". Choose another address with --addr.");
      return Main.FAILED;
    }
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(endpoint, host)));
    host.follow(endpoint::catalogChanged);
    String root = endpoint.scheme() + "://" + name + ":" + port + "/";
    String url = root + "mcp";
    streams
        .out()
        .println(
            "Signalbox is serving "
                + host.deployment().catalog().tools(Caller.OPERATOR).size()
                + " tools at "
                + url);
    if (hasFrontPage(host)) {
      streams.out().println("Console: " + root);
    }
    if (host.startup().options().demo()) {
      streams.out().println(demoGuide(url, requireNonNullElse(generated, "YOUR_TOKEN"), host));
    }
    streams.out().flush();
    // The shutdown hook ends the process.
    new CountDownLatch(1).await();
    return Main.DONE;
  }

  private static boolean hasFrontPage(Host host) {
    return host.deployment().shelf().plugins().stream()
        .flatMap(plugin -> plugin.declarations().routes().stream())
        .anyMatch(
            route ->
                route.access() == Route.Access.OPEN && List.of("/", "/*").contains(route.path()));
  }

  private static void stop(HttpEndpoint endpoint, Host host) {
    try (host) {
      endpoint.stop();
    } catch (Exception e) {
      System.err.println(
          "signalbox: some requests were still running at the stop: " + Faults.describe(e));
    }
  }

  private static String demoGuide(String url, String token, Host host) {
    // The demo's plugin names the tool to try, since the host knows none.
    String example =
        host.shelf()
            .owner("source type", Settings.DEMO)
            .map(plugin -> plugin.resource("META-INF/signalbox/demo-tool"))
            .orElse("");
    return """
        The one source is a synthetic incident; no real system is read.

        Token: %2$s

        Client configuration:
          {"mcpServers": {"signalbox": {"type": "http", "url": "%1$s",
            "headers": {"Authorization": "Bearer %2$s"}}}}

        Try it:
          curl -s %1$s -H 'Authorization: Bearer %2$s' -H 'Content-Type: application/json' \\
            -d '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"%3$s"}}'
        """
        .formatted(url, token, example);
  }

  private static String newToken() {
    byte[] random = new byte[16];
    new SecureRandom().nextBytes(random);
    return HexFormat.of().formatHex(random);
  }

  private static InetSocketAddress address(String text) {
    Matcher parts = Pattern.compile("(\\[[^]]+]|[^:]*):(\\d{1,5})").matcher(text);
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
      throw new SettingsException(
          "the address \"" + text + "\" is not HOST:PORT. Write it like " + USUAL + ".");
    }
    return InetSocketAddress.createUnresolved(
        parts.group(1).isEmpty() ? "0.0.0.0" : parts.group(1), Integer.parseInt(parts.group(2)));
  }
}
