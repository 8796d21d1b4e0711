package dev.signalbox.host.call;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Attempt;
import dev.signalbox.api.Call;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Probe;
import dev.signalbox.api.Source;
import dev.signalbox.api.SourceRef;
import dev.signalbox.api.Tool;
import dev.signalbox.host.catalog.Catalog;
import dev.signalbox.host.deadline.Deadline;
import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.source.Configured;
import dev.signalbox.host.source.Kind;
import dev.signalbox.host.source.Sources;
import dev.signalbox.host.yaml.CallTool;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A call as its plugin sees it. */
final class RunningCall implements Call {
  private static final int DEEPEST = 8;

  private final Deployment deployment;
  private final Caller caller;
  private final Instant now;
  private final Progress progress;
  private final AtomicBoolean readSources;
  private final Set<String> picked;
  private final @Nullable Tool tool;
  private final int depth;

  RunningCall(Deployment deployment, Caller caller, Instant now, Progress progress) {
    this.deployment = deployment;
    this.caller = caller;
    this.now = now;
    this.progress = progress;
    this.readSources = new AtomicBoolean();
    this.picked = ConcurrentHashMap.newKeySet();
    this.tool = null;
    this.depth = 0;
  }

  private RunningCall(RunningCall outer, Tool tool) {
    this.deployment = outer.deployment;
    this.caller = outer.caller;
    this.now = outer.now;
    this.progress = outer.progress;
    this.readSources = outer.readSources;
    this.picked = outer.picked;
    this.tool = tool;
    this.depth = outer.depth + 1;
  }

  /** This call as one tool within it sees it. */
  RunningCall of(Tool inner) {
    if (depth >= DEEPEST) {
      throw new IllegalStateException("Tools call each other more than " + DEEPEST + " deep");
    }
    if (inner.isActing() && tool != null && !tool.isActing()) {
      throw new IllegalStateException(
          "The reading tool " + tool.name() + " may not call the acting tool " + inner.name());
    }
    return new RunningCall(this, inner);
  }

  Deployment deployment() {
    return deployment;
  }

  Caller caller() {
    return caller;
  }

  /** The names of the sources that were chosen for it or used by it. */
  List<String> picked() {
    return picked.stream().sorted().toList();
  }

  boolean readSources() {
    return readSources.get();
  }

  @Override
  public Instant now() {
    return now;
  }

  @Override
  public Duration timeLeft() {
    return Deadline.current().left();
  }

  @Override
  public int textBudget() {
    return deployment.settings().limits().answerBytes();
  }

  @Override
  public void progress(double done, double total, String message) {
    progress.report(done, total, message);
  }

  @Override
  public List<SourceRef<Source>> sources() {
    return refs(visible().all(), Source.class);
  }

  @Override
  public <S extends Source> List<SourceRef<S>> sources(Class<S> kind, @Nullable String name) {
    List<Configured> chosen = visible().choose(Kind.of(kind), name, this::standIn);
    chosen.forEach(source -> picked.add(source.name()));
    return refs(chosen, kind);
  }

  @Override
  public <S extends Source> SourceRef<S> source(Class<S> kind, @Nullable String name) {
    return new Ref<>(pick(Kind.of(kind), name), kind, this);
  }

  Configured pick(Kind kind, @Nullable String name) {
    Configured source = visible().chooseOne(kind, name, this::standIn);
    picked.add(source.name());
    return source;
  }

  @Override
  public boolean maySee(String source) {
    return caller.mayUse(source);
  }

  @Override
  public Answer<?> tool(String name, Map<String, ?> arguments) {
    return Invocation.prepare(this, name, arguments).answer();
  }

  @Override
  public <T> T within(Duration limit, Supplier<T> work) {
    return Deadline.current().within(limit).run(work);
  }

  @Override
  public <T, R> List<Attempt<R>> each(List<T> items, int width, Function<? super T, R> work) {
    return Fanout.run(items, width, work);
  }

  private Sources visible() {
    readSources.set(true);
    return deployment.sources().visibleTo(caller);
  }

  private String standIn() {
    Optional<Catalog.Entry> other =
        Optional.ofNullable(tool)
            .flatMap(Tool::standIn)
            .flatMap(this::offered)
            .filter(
                found ->
                    found
                        .needs()
                        .map(
                            kind ->
                                visible().fitting(kind).stream()
                                    .anyMatch(source -> source.fault() == null))
                        .orElse(true));
    return other
        .map(found -> "Use " + found.listed().name() + ", which does work here.")
        .orElse("No other tool stands in for it: tell the operator if such a source is needed.");
  }

  /** The tool that would answer a call of this name. */
  private Optional<Catalog.Entry> offered(String name) {
    return deployment
        .catalog()
        .find(name, caller)
        .flatMap(
            entry -> {
              CallTool alias = entry.alias();
              return alias == null ? Optional.of(entry) : offered(alias.target());
            });
  }

  private <S extends Source> List<SourceRef<S>> refs(List<Configured> sources, Class<S> kind) {
    return sources.stream().<SourceRef<S>>map(source -> new Ref<>(source, kind, this)).toList();
  }

  private record Ref<S extends Source>(Configured source, Class<S> kind, RunningCall call)
      implements SourceRef<S> {
    @Override
    public String name() {
      return source.name();
    }

    @Override
    public String type() {
      return source.settings().type();
    }

    @Override
    public Optional<String> description() {
      return Optional.ofNullable(source.settings().description());
    }

    @Override
    public Optional<Failure> failure() {
      return source.failure();
    }

    @Override
    public S get() {
      call.picked.add(name());
      return kind.cast(source.get());
    }

    @Override
    public boolean serves(String tool) {
      return source.fault() == null
          && call.offered(tool).flatMap(Catalog.Entry::needs).filter(source::fits).isPresent();
    }

    @Override
    public Probe probe() {
      call.picked.add(name());
      return source.probe();
    }

    @Override
    public String toString() {
      return name();
    }
  }
}
