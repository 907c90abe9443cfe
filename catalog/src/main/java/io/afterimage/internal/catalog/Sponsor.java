package io.afterimage.internal.catalog;

import com.google.common.collect.ForwardingMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * On whose behalf a thread, and those that it starts, work: whose variables they read, and who
 * stops what they leave running in the background.
 */
public final class Sponsor {
  private static final InheritableThreadLocal<@Nullable Sponsor> CURRENT =
      new InheritableThreadLocal<>();

  private final Map<String, String> environment;
  private final List<Runnable> stoppers = new ArrayList<>();
  private boolean stopped;
  private volatile boolean over;

  /** A sponsor with these variables. */
  public Sponsor(Map<String, String> environment) {
    this.environment = Map.copyOf(environment);
  }

  /** That of this thread. A pool's thread may outlive the one that it inherited. */
  public static Optional<Sponsor> current() {
    return Optional.ofNullable(CURRENT.get()).filter(sponsor -> !sponsor.over);
  }

  /** A view of the variables of whichever thread reads it; these, for a thread with no sponsor. */
  public static Map<String, String> environmentOr(Map<String, String> usual) {
    return new ForwardingMap<>() {
      @Override
      protected Map<String, String> delegate() {
        return current().map(sponsor -> sponsor.environment).orElse(usual);
      }
    };
  }

  /** Makes this the sponsor of the calling thread. */
  public void adopt() {
    CURRENT.set(this);
  }

  /** Registers how to stop some background work. If it is too late, that happens at once. */
  public synchronized void onStop(Runnable stopper) {
    stoppers.add(stopper);
    if (stopped) {
      stopper.run();
    }
  }

  /** Stops the background work. */
  public synchronized void stop() {
    stopped = true;
    stoppers.forEach(Runnable::run);
  }

  /** Hears that the sponsored work has ended. */
  public void over() {
    over = true;
  }
}
