package dev.signalbox.api;

import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A tool's declaration: its name, its argument and result records, and its handler. */
public final class Tool {
  /** The arguments of a tool that takes none. */
  public record NoArguments() {}

  /** Answers from one source. */
  @FunctionalInterface
  public interface SourceHandler<S, A, R> {
    /** Answers one call. */
    Answer<R> answer(S source, A arguments, Call call);
  }

  /** A named tool that still lacks its handler. */
  public static final class Builder {
    private final String name;
    private final String description;
    private final boolean acting;
    private @Nullable String standIn;

    private Builder(String name, String description, boolean acting) {
      this.name = name;
      this.description = description;
      this.acting = acting;
    }

    /** Names a tool to suggest when no configured source fits this one. */
    public Builder otherwise(String tool) {
      standIn = tool;
      return this;
    }

    /**
     * Answers from one source of a class or capability. The host adds the argument {@code source}
     * and picks it. The result is a record, or {@link Text} for a tool with no output schema.
     */
    public <S extends Source, A extends Record, R> Tool on(
        Class<S> source, Class<A> arguments, Class<R> result, SourceHandler<S, A, R> handler) {
      return new Tool(
          this,
          source,
          arguments,
          result,
          (chosen, bound, call) ->
              handler.answer(
                  source.cast(Objects.requireNonNull(chosen)), arguments.cast(bound), call));
    }

    /** The same, for a handler that has no use for the {@link Call}. */
    public <S extends Source, A extends Record, R> Tool on(
        Class<S> source, Class<A> arguments, Class<R> result, BiFunction<S, A, Answer<R>> handler) {
      return on(source, arguments, result, (chosen, bound, call) -> handler.apply(chosen, bound));
    }

    /** Answers from no source, or from those that the handler asks its {@link Call} for. */
    public <A extends Record, R> Tool of(
        Class<A> arguments, Class<R> result, BiFunction<A, Call, Answer<R>> handler) {
      return new Tool(
          this,
          null,
          arguments,
          result,
          (none, bound, call) -> handler.apply(arguments.cast(bound), call));
    }
  }

  private interface Erased {
    Answer<?> answer(@Nullable Source source, Object arguments, Call call);
  }

  private final String name;
  private final String description;
  private final boolean acting;
  private final @Nullable String standIn;
  private final @Nullable Class<? extends Source> source;
  private final Class<? extends Record> arguments;
  private final Class<?> result;
  private final Erased handler;

  private Tool(
      Builder builder,
      @Nullable Class<? extends Source> source,
      Class<? extends Record> arguments,
      Class<?> result,
      Erased handler) {
    this.name = builder.name;
    this.description = builder.description;
    this.acting = builder.acting;
    this.standIn = builder.standIn;
    this.source = source;
    this.arguments = arguments;
    this.result = result;
    this.handler = handler;
  }

  /** Starts a tool that changes nothing. The name must match {@code [a-z][a-z0-9_]{0,39}}. */
  public static Builder reading(String name, String description) {
    return new Builder(name, description, false);
  }

  /**
   * Starts a tool that changes or sends something. It is not offered on stdio or to read tokens.
   */
  public static Builder acting(String name, String description) {
    return new Builder(name, description, true);
  }

  /** The name that callers use. */
  public String name() {
    return name;
  }

  /** What a model reads to decide whether to call it. */
  public String description() {
    return description;
  }

  /** Whether it changes or sends something. */
  public boolean isActing() {
    return acting;
  }

  /** The tool to suggest when no source fits. */
  public Optional<String> standIn() {
    return Optional.ofNullable(standIn);
  }

  /** The kind of source that the host picks for it. */
  public Optional<Class<? extends Source>> source() {
    return Optional.ofNullable(source);
  }

  /** The record of its arguments. */
  public Class<? extends Record> arguments() {
    return arguments;
  }

  /** The record of its result, or {@link Text}. */
  public Class<?> result() {
    return result;
  }

  /** Runs the handler. This is the host's to call. */
  public Answer<?> answer(@Nullable Source chosen, Object bound, Call call) {
    return handler.answer(chosen, bound, call);
  }
}
