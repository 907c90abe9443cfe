package io.afterimage.internal.console.flow;

import io.afterimage.chain.ChainRun;
import io.afterimage.chain.StepRun;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.store.SourceFile;
import j2html.tags.DomContent;

/** A state in a word or two, and what it means to an operator. */
public record Verdict(Tone tone, String label) {
  /** That of a run. */
  public static Verdict of(ChainRun.State state) {
    return of(StepRun.State.valueOf(state.name()));
  }

  /** That of a step. */
  public static Verdict of(StepRun.State state) {
    Tone tone =
        switch (state) {
          case FAILED, INTERRUPTED -> Tone.BAD;
          case RUNNING -> Tone.BUSY;
          case SUCCEEDED -> Tone.GOOD;
          case WAITING, SKIPPED -> Tone.IDLE;
        };
    return new Verdict(tone, Wording.capital(state));
  }

  /** That of a source's file. */
  public static Verdict of(SourceFile.State state) {
    Tone tone =
        switch (state) {
          case CHANGED, LATE -> Tone.BAD;
          case NEW, SETTLING -> Tone.BUSY;
          case READ -> Tone.GOOD;
          case ROLLED_BACK -> Tone.IDLE;
        };
    return new Verdict(tone, Wording.capital(state).replace('-', ' '));
  }

  /** Whether something has failed or has yet to finish. */
  public boolean isUnsettled() {
    return tone == Tone.BAD || tone == Tone.BUSY;
  }

  /** In words and in colour. */
  public DomContent badge() {
    return Ui.badge(tone, label);
  }
}
