package dev.signalbox.host;

import dev.signalbox.api.Call;
import dev.signalbox.api.Cleaner;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Http;
import dev.signalbox.api.Json;
import dev.signalbox.api.PluginContext;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.bind.Encoder;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.call.Progress;
import dev.signalbox.host.deadline.Deadline;
import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.json.JsonText;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.safety.TextCleaner;
import dev.signalbox.host.upstream.Upstream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import tools.jackson.core.JacksonException;

/** What one plugin is given. */
record Surroundings(Host host, Plugin plugin, DataFolder data, Errands errands)
    implements PluginContext, Json {
  @Override
  public Clock clock() {
    return host.startup().clock();
  }

  @Override
  public Path dataFolder() {
    return data.path();
  }

  @Override
  public System.Logger logger() {
    return System.getLogger(plugin.id());
  }

  @Override
  public Json json() {
    return this;
  }

  @Override
  public Cleaner cleaner() {
    return new TextCleaner(true, host.startup().secrets());
  }

  @Override
  public Http http(String name, String url) {
    plugin.refuseWhileRegistering("PluginContext.http");
    Upstream upstream =
        Upstream.bare(name, url, host.deployment().settings().limits(), host.startup().secrets());
    plugin.closeLater(upstream::close);
    return upstream;
  }

  @Override
  public boolean demo() {
    return host.startup().options().demo();
  }

  @Override
  public <T> Future<T> start(Duration timeout, Function<Call, T> work) {
    plugin.refuseWhileRegistering("PluginContext.start");
    FutureTask<T> task =
        new FutureTask<>(
            () ->
                host.dispatcher()
                    .run(plugin, Caller.OPERATOR, Deadline.after(timeout), Progress.NONE, work));
    errands.start(task);
    return task;
  }

  @Override
  public <T> T read(String text, Class<T> type) {
    try {
      return Binder.REPLIES.bind(type, JsonText.DEFAULT.read(text));
    } catch (JacksonException e) {
      throw new Failure(Failure.Kind.BAD_RESPONSE, "The text is not valid JSON", "");
    } catch (Misfit misfit) {
      throw new Failure(Failure.Kind.BAD_RESPONSE, misfit.what("The JSON"), "");
    }
  }

  @Override
  public String write(Object value) {
    return Encoder.json(value);
  }

  @Override
  public String toString() {
    return plugin.id();
  }
}
