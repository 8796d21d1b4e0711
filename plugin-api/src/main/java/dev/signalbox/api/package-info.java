/**
 * The contract between Signalbox and its plugins. Start at {@link dev.signalbox.api.SignalPlugin}.
 *
 * <p>Records declare arguments, results and settings. A component {@code startTime} has the key
 * {@code start_time}. It may be a string, number, boolean, enum, {@link java.time.Instant}, {@link
 * java.time.Duration}, list or record; results and settings may also hold maps, results any JSON
 * value as {@code Object}, and settings a {@link java.nio.file.Path} or {@link
 * dev.signalbox.api.Secret}. It is required unless it is {@code @Nullable} or has a {@link
 * dev.signalbox.api.Default}.
 *
 * <p>Calls run at once on virtual threads, so sources and handlers must be thread-safe. A call that
 * is canceled or out of time has its thread interrupted.
 *
 * <p>Plugins implement {@code SignalPlugin}, {@code Source} and its capabilities, and handlers. The
 * host implements every other interface here and may add methods to it in any release.
 */
@NullMarked
package dev.signalbox.api;

import org.jspecify.annotations.NullMarked;
