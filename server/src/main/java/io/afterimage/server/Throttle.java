package io.afterimage.server;

import com.google.common.util.concurrent.Uninterruptibles;
import io.afterimage.server.Rejection.Cause;
import io.github.bucket4j.Bucket;
import io.javalin.http.Context;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;

/** Holds each kind of caller to its rate, and to its number of requests at once. */
final class Throttle {
  private static final String PLACE = Throttle.class.getName();

  private record Allowance(Bucket rate, Semaphore places) {}

  private final Map<Access, Allowance> allowances = new EnumMap<>(Access.class);
  private final ServerLimits limits;
  private volatile boolean draining;

  Throttle(ServerLimits limits) {
    this.limits = limits;
    int rate = limits.requestsPerSecond();
    for (Access access : Access.values()) {
      Bucket bucket =
          Bucket.builder()
              .withNanosecondPrecision()
              .addLimit(limit -> limit.capacity(rate).refillGreedy(rate, Duration.ofSeconds(1)))
              .build();
      allowances.put(access, new Allowance(bucket, new Semaphore(limits.requestsAtOnce())));
    }
  }

  void enter(Context request) {
    Allowance allowance = Objects.requireNonNull(allowances.get(Access.of(request)));
    if (draining) {
      throw Cause.BUSY.because("The server is stopping. Nothing was changed. Try again.");
    }
    if (!allowance.rate().tryConsume(1)) {
      throw tooMany(limits.requestsPerSecond() + " requests a second");
    }
    if (!allowance.places().tryAcquire()) {
      throw tooMany(limits.requestsAtOnce() + " requests at once");
    }
    request.attribute(PLACE, allowance.places());
  }

  void leave(Context request) {
    Semaphore places = request.attribute(PLACE);
    if (places != null) {
      places.release();
    }
  }

  /** Turns new requests away, and waits so long for those in progress. */
  void drain(Duration patience) {
    draining = true;
    long deadline = System.nanoTime() + patience.toNanos();
    for (Allowance allowance : allowances.values()) {
      Duration left = Duration.ofNanos(deadline - System.nanoTime());
      if (Uninterruptibles.tryAcquireUninterruptibly(
          allowance.places(), limits.requestsAtOnce(), left)) {
        allowance.places().release(limits.requestsAtOnce());
      }
    }
  }

  private static Rejection tooMany(String limit) {
    return Cause.TOO_MANY_REQUESTS.because(
        "A token may make " + limit + ". Nothing was changed. Try again in a second.");
  }
}
