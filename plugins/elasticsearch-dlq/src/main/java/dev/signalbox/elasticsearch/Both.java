package dev.signalbox.elasticsearch;

import dev.signalbox.api.Attempt;
import dev.signalbox.api.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The results of two requests that were made at once. */
record Both<A, B>(A first, B second) {
  /** Throws the failure of the first, or else of the second. */
  static <A, B> Both<A, B> of(Call call, Supplier<A> first, Supplier<B> second) {
    List<A> a = new ArrayList<>();
    List<B> b = new ArrayList<>();
    call.each(
            List.<Supplier<Boolean>>of(() -> a.add(first.get()), () -> b.add(second.get())),
            2,
            Supplier::get)
        .forEach(Attempt::get);
    return new Both<>(a.getFirst(), b.getFirst());
  }
}
