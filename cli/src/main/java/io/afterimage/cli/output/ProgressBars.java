package io.afterimage.cli.output;

import io.afterimage.store.Progress;
import java.io.PrintStream;
import java.time.Duration;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** One line on a terminal that shows the current step. Quick work shows nothing. */
final class ProgressBars implements Progress, AutoCloseable {
  private static final Duration QUIET_AT_FIRST = Duration.ofMillis(500);
  private static final int REDRAW_MILLIS = 200;
  private static final int WIDTH = 79;
  private static final String ERASE_LINE = "\r\u001b[K";

  private final PrintStream terminal;
  private final long visibleFrom = System.nanoTime() + QUIET_AT_FIRST.toNanos();
  private @Nullable ProgressBar bar;
  private String step = "";
  private boolean closed;

  ProgressBars(PrintStream terminal) {
    this.terminal = terminal;
  }

  @Override
  public synchronized void update(String name, long done, long total) {
    if (closed) {
      return;
    }
    if (bar == null || !step.equals(name)) {
      endStep();
      step = name;
      bar =
          new ProgressBarBuilder()
              .setTaskName(Controls.oneLine(name))
              .setInitialMax(total > 0 ? total : -1)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(REDRAW_MILLIS)
              .continuousUpdate()
              .setConsumer(new Line())
              .build();
    }
    bar.maxHint(total > 0 ? total : -1).stepTo(done);
  }

  @Override
  public synchronized void close() {
    closed = true;
    endStep();
  }

  private void endStep() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }

  /** Drawn on by the bar's timer, which may fire once more after the bar is closed. */
  private final class Line implements ProgressBarConsumer {
    private boolean drawn;
    private boolean ended;

    @Override
    public int getMaxRenderedLength() {
      return WIDTH;
    }

    @Override
    public synchronized void accept(String rendered) {
      if (!ended && System.nanoTime() - visibleFrom >= 0) {
        drawn = true;
        draw(rendered);
      }
    }

    @Override
    public synchronized void close() {
      ended = true;
      if (drawn) {
        draw("");
      }
    }

    private void draw(String text) {
      terminal.print(ERASE_LINE + text);
      terminal.flush();
    }
  }
}
