package io.afterimage.internal.journal;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.ChainDefinitions;
import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.StepRequests;
import io.afterimage.internal.catalog.StoredChain;
import io.afterimage.internal.engine.Session;
import java.time.Clock;
import java.util.List;
import org.jooq.DSLContext;

/** One transaction on the record of runs. */
public record Page(Session session, Definitions definitions, Clock clock) {

  /** The definitions of the chains. */
  public ChainDefinitions chains() {
    return definitions.chains();
  }

  /** The chain of a name; refused if there is none. */
  public StoredChain chain(String name) {
    return chains()
        .named(name)
        .orElseThrow(
            () -> {
              List<String> names = chains().names().values().stream().limit(20).toList();
              return new RefusedException(
                  ErrorCode.NOT_FOUND,
                  "There is no chain "
                      + name
                      + ". "
                      + (names.isEmpty()
                          ? "Apply a model that has one."
                          : "There are: " + String.join(", ", names) + "."));
            });
  }

  /** Ends a chain that is not running with this version of the model, and forgets its runs. */
  public void drop(StoredChain chain, int version) {
    runs().forgetAll(chain.id());
    marks().forget(chain.id());
    chains().drop(chain.id(), version);
  }

  /** The runs of all chains. */
  public Runs runs() {
    return new Runs(this);
  }

  /** The steps of one run. */
  public Steps steps(long run) {
    return new Steps(this, run);
  }

  /** What each chain's schedule and folders have led to so far. */
  public Marks marks() {
    return new Marks(sql());
  }

  StepRequests requests() {
    return new StepRequests(sql());
  }

  DSLContext sql() {
    return session.sql();
  }
}
