package dev.signalbox.dist.bench;

import static dev.signalbox.dist.endpoint.Conversation.post;
import static dev.signalbox.dist.endpoint.Requests.metric;
import static dev.signalbox.dist.endpoint.Requests.queryMessage;
import static dev.signalbox.dist.harness.Product.TOKEN;

import dev.signalbox.dist.endpoint.Backend;
import dev.signalbox.dist.endpoint.Conversation;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The latency of calls to a healthy source, alone and while callers with the same token wait on one
 * that hangs. Arguments: callers (500) and calls a round (5000).
 */
public final class Isolation {
  private static final int ROUNDS = 3;

  private Isolation() {}

  public static void main(String[] arguments) throws Exception {
    int callers = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 500;
    int calls = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 5000;
    try (Backend backend = new Backend();
        HttpClient server =
            new Product()
                .settings(
                    "limits: {call_timeout: 10m}\nsources:\n"
                        + backend.source("shop")
                        + backend.source("hang"))
                .serve()) {
      time(server, 6 * calls);
      List<Long> alone = new ArrayList<>();
      List<Long> beside = new ArrayList<>();
      for (int round = 0; round < ROUNDS; round++) {
        alone.addAll(time(server, calls));
        List<Conversation> waiting = new ArrayList<>();
        while (waiting.size() < callers) {
          waiting.add(new Conversation(server).say(post(TOKEN, queryMessage(1, "hang"))));
        }
        awaitHung(server, callers);
        beside.addAll(time(server, calls));
        for (Conversation caller : waiting) {
          caller.close();
        }
        awaitHung(server, 0);
      }
      System.out.printf(
          "| Percentile | Alone, ms | Beside %d hung callers, ms | Ratio |%n|---|---|---|---|%n",
          callers);
      for (int percent : new int[] {50, 90, 99}) {
        System.out.printf(
            "| %d | %.2f | %.2f | %.2f |%n",
            percent,
            millis(alone, percent),
            millis(beside, percent),
            millis(beside, percent) / millis(alone, percent));
      }
    }
  }

  private static void awaitHung(HttpClient server, int count) {
    Programs.await(
        count + " hung calls",
        Duration.ofSeconds(60),
        () ->
            Stream.of("running", "waiting")
                    .mapToDouble(
                        state ->
                            metric(
                                server,
                                "signalbox_upstream_requests{source=\"hang\",state=\""
                                    + state
                                    + "\"}"))
                    .sum()
                == count);
  }

  private static List<Long> time(HttpClient server, int calls) throws IOException {
    List<Long> nanos = new ArrayList<>();
    String request = post(TOKEN, queryMessage(1, "shop"));
    try (Conversation talk = new Conversation(server)) {
      while (nanos.size() < calls) {
        long start = System.nanoTime();
        Driver.checked(talk.say(request).until("}}"));
        nanos.add(System.nanoTime() - start);
      }
    }
    return nanos;
  }

  private static double millis(List<Long> nanos, int percent) {
    return nanos.stream().sorted().toList().get(nanos.size() * percent / 100) / 1e6;
  }
}
