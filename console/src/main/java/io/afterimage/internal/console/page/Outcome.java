package io.afterimage.internal.console.page;

import io.afterimage.error.BusyException;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Url;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.store.Receipt;
import j2html.tags.DomContent;
import java.util.function.Supplier;

/** What came of an action, and the page that says so. */
record Outcome(Url next, Tone tone, String title, String detail) {
  /** Runs an action. If it is refused, the operator is told why on this page. */
  static Outcome attempt(Url back, String failed, Supplier<Outcome> action) {
    try {
      return action.get();
    } catch (RefusedException | BusyException refusal) {
      return new Outcome(back, Tone.BAD, failed, String.valueOf(refusal.getMessage()));
    }
  }

  /** An action that went well, and made these requests. */
  static Outcome done(Url next, String title, Receipt receipt) {
    if (receipt.requests().isEmpty()) {
      return new Outcome(next, Tone.IDLE, "There was nothing to do", "");
    }
    return new Outcome(
        next,
        Tone.GOOD,
        title,
        "It made "
            + Wording.count(receipt.requests().size(), "request")
            + (receipt.counts().images() == 0
                ? "."
                : ": " + RequestViews.effect(receipt.counts()) + "."));
  }

  DomContent banner() {
    return Ui.banner(tone, title, detail);
  }
}
