package io.afterimage.server;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.afterimage.store.Receipt;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Records whose sender waits to hear what became of them. */
final class Post {
  private final JsonRecords records;
  private final CountDownLatch answered = new CountDownLatch(1);
  private @Nullable Receipt receipt;
  private @Nullable Throwable failure;

  Post(JsonRecords records) {
    this.records = records;
  }

  JsonRecords records() {
    return records;
  }

  void committed(Receipt shared) {
    receipt = shared;
  }

  void failed(Throwable cause) {
    failure = cause;
  }

  /** Lets the sender go on, with the outcome that was noted. */
  void answer() {
    answered.countDown();
  }

  Receipt await() {
    Uninterruptibles.awaitUninterruptibly(answered);
    if (failure != null) {
      Throwables.throwIfUnchecked(failure);
    }
    return Objects.requireNonNull(receipt);
  }
}
