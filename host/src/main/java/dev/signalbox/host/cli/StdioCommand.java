package dev.signalbox.host.cli;

import dev.signalbox.host.Host;
import dev.signalbox.host.Startup;
import dev.signalbox.host.mcp.Protocol;
import dev.signalbox.host.safety.Secrets;
import dev.signalbox.host.settings.Options;
import dev.signalbox.host.transport.Stdio;
import dev.signalbox.host.upstream.Rehearsal;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** {@code signalbox stdio}. The host loads on one core while the protocol starts on another. */
final class StdioCommand {
  private StdioCommand() {}

  static int run(Options options, Secrets secrets, Streams streams) throws IOException {
    CompletableFuture<Host> host = new CompletableFuture<>();
    Thread.ofPlatform()
        .name("start")
        .start(
            () -> {
              try {
                host.complete(Main.start(new Host(Startup.ofProcess(options, secrets, false))));
              } catch (Throwable thrown) {
                System.exit(Main.report(thrown));
              }
            });
    Protocol protocol = new Protocol(() -> host.join().dispatcher());
    Thread.startVirtualThread(Rehearsal::run);
    new Stdio(protocol, () -> host.join().deployment().settings().limits(), streams.raw())
        .serve(streams.in());
    host.join().close();
    return Main.DONE;
  }
}
