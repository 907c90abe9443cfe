package io.afterimage.server;

import io.afterimage.Warehouse;
import io.afterimage.server.Rejection.Cause;
import io.afterimage.store.DeltaStore;
import io.afterimage.store.Subscription;
import io.afterimage.store.Subscription.Delivery;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.function.LongConsumer;

/** Subscribers. Having sent a delta proves nothing, so the caller acknowledges it by position. */
record DeltaApi(Warehouse warehouse) {
  void addTo(OpenApi api) {
    api.on("readDelta", this::deliver);
    api.on("acknowledge", call -> move(call, subscription(call)::acknowledge));
    api.on("seek", call -> move(call, subscription(call)::seek));
    api.on("dropSubscriber", this::drop);
  }

  private void deliver(Call call) throws IOException {
    ResultStream result = new ResultStream(call);
    try (Delivery delivery = subscription(call).open()) {
      Context request = call.request();
      request.header("Afterimage-Position", Long.toString(delivery.position()));
      delivery.after().ifPresent(after -> request.header("Afterimage-After", Long.toString(after)));
      result.images(delivery.fields(), delivery.iterator());
    }
  }

  private static void move(Call call, LongConsumer to) {
    long position =
        call.number("position")
            .orElseThrow(() -> Cause.BAD_REQUEST.because("Name the delta's position."));
    to.accept(position);
    call.request().status(HttpStatus.NO_CONTENT);
  }

  private void drop(Call call) {
    subscription(call).drop();
    call.request().status(HttpStatus.NO_CONTENT);
  }

  private Subscription subscription(Call call) {
    return warehouse
        .store(call.path("object"), DeltaStore.class)
        .subscription(call.path("subscriber"));
  }
}
