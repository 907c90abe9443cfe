package io.afterimage.benchmarks.job;

import static io.afterimage.benchmarks.job.Labels.AFTERIMAGE;

import com.google.common.util.concurrent.Futures;
import io.afterimage.benchmarks.contender.LineItemStore;
import io.afterimage.benchmarks.harness.Bench;
import io.afterimage.benchmarks.harness.Contender;
import io.afterimage.benchmarks.harness.Facts;
import io.afterimage.benchmarks.harness.Measures;
import io.afterimage.benchmarks.harness.Section;
import io.afterimage.benchmarks.harness.Trial;
import io.afterimage.benchmarks.workload.Answers;
import io.afterimage.benchmarks.workload.Workload;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * Sixteen clients post one new line item at a time to {@code serve}. For the comparison each post
 * carries an id, which gives it an activation of its own.
 */
public final class PostsJob {
  private static final int CLIENTS = 16;
  private static final Duration WARM_UP = Duration.ofSeconds(10);
  private static final Duration RUN = Duration.ofSeconds(4);
  private static final long FIRST_KEY = 1_000_000_000_000L;
  private static final String SHARED = "Posts share activations";
  private static final String ALONE = "One activation for each post";
  private static final String PATH = "/api/v1/objects/" + LineItemStore.NAME + "/records";
  private static final String VALUES =
      """
      ,"linenumber":1,"partkey":7,"suppkey":3,"returnflag":"N","linestatus":"O",
      "shipdate":"1998-08-01","commitdate":"1998-08-02","receiptdate":"1998-08-03",
      "shipinstruct":"NONE","shipmode":"MAIL","note":"posted in real time",
      "quantity":1,"extendedprice":901.00,"discount":0.04,"tax":0.02}""";

  private final AtomicLong posts = new AtomicLong();

  private PostsJob() {}

  /** Runs the job. */
  public static Section run(Bench bench) throws IOException, SQLException {
    System.setProperty("http.maxConnections", Integer.toString(CLIENTS));
    Workload workload = bench.workload();
    Answers answers = workload.answers();
    Section section = new Section("Single-record posts from 16 clients", answers.baseRows());
    Measures times = section.add(Measures.seconds("Seconds for 1,000 posts"));
    PostsJob job = new PostsJob();
    try (Trial trial = bench.trial(Contender.AFTERIMAGE, workload)) {
      trial.run("create", "base");
      try (Serve server = new Serve(bench, trial)) {
        job.secondsFor1000(server, true, WARM_UP);
        job.secondsFor1000(server, false, WARM_UP);
        for (int run = 0; run < bench.runs(); run++) {
          times.add(ALONE, AFTERIMAGE, job.secondsFor1000(server, true, RUN));
          times.add(SHARED, AFTERIMAGE, job.secondsFor1000(server, false, RUN));
        }
      }
      Facts held = trial.run("check");
      long posted = job.posts.get();
      held.expectTable(answers.baseRows() + posted, answers.baseQuantity() + posted);
      held.expectLogToAddUp();
    }
    section.atLeast(
        "Rate against one activation for each post",
        10,
        times.get(ALONE, AFTERIMAGE) / times.get(SHARED, AFTERIMAGE));
    return section;
  }

  private double secondsFor1000(Serve server, boolean withIds, Duration length) {
    long before = posts.get();
    long start = System.nanoTime();
    Callable<Boolean> client =
        () -> {
          while (System.nanoTime() - start < length.toNanos()) {
            long key = FIRST_KEY + posts.incrementAndGet();
            server.call(withIds ? PATH + "?id=" + key : PATH, "{\"orderkey\":" + key + VALUES);
          }
          return true;
        };
    ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
    try {
      Stream.generate(() -> clients.submit(client))
          .limit(CLIENTS)
          .toList()
          .forEach(Futures::getUnchecked);
    } finally {
      clients.shutdown();
    }
    return (System.nanoTime() - start) / 1e6 / (posts.get() - before);
  }
}
