package io.afterimage.server;

import io.afterimage.chain.ChainRun;
import io.afterimage.chain.ChainStatus;
import io.afterimage.chain.Chains;
import io.afterimage.chain.RunningChain;
import io.afterimage.chain.StepRun;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Process chains and their runs. */
record ChainApi(Chains chains) {
  /** Not the whole definition, whose webhook may be a secret. */
  record Summary(
      String name,
      @Nullable String schedule,
      @Nullable Instant nextDue,
      @Nullable ChainRun lastRun) {
    Summary(ChainStatus status) {
      this(
          status.definition().name(),
          Objects.toString(status.definition().schedule(), null),
          status.nextDue(),
          status.lastRun());
    }
  }

  record Report(ChainRun run, List<StepRun> steps) {}

  void addTo(OpenApi api) {
    api.on("listChains", call -> call.answer(chains.status().stream().map(Summary::new).toList()));
    api.on("listRuns", call -> call.answer(chains.runs(call.path("chain"), call.pageSize())));
    api.on("runChain", this::start);
    api.on("readRun", call -> call.answer(report(call.pathNumber("run"))));
  }

  private void start(Call call) {
    boolean waits = call.flag("wait");
    RunningChain run = chains.start(call.path("chain"), call.flag("resume"), step -> {});
    if (waits) {
      run.await();
    } else {
      call.request()
          .status(HttpStatus.ACCEPTED)
          .header(Header.LOCATION, "/api/v1/runs/" + run.id());
    }
    call.answer(report(run.id()));
  }

  private Report report(long run) {
    return new Report(chains.runOf(run), chains.steps(run));
  }
}
