package io.afterimage.internal.chain;

import io.afterimage.chain.ChainRun;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.journal.Journal;
import io.afterimage.model.ChainDefinition;
import io.afterimage.model.Webhook;
import java.util.Map;

/** Tells a chain's webhook of a run that did not succeed, and records what came of that. */
public record Alarm(Journal journal, Map<String, String> environment) {

  /** Returns the run with the outcome of the call. It never fails. */
  public ChainRun raise(ChainDefinition chain, ChainRun run) {
    Webhook webhook = chain.webhook();
    if (webhook == null) {
      return run;
    }
    String outcome = call(webhook, run);
    Failures.closeQuietly(() -> journal.update(page -> page.runs().noteWebhook(run.id(), outcome)));
    return new ChainRun(
        run.id(),
        run.chain(),
        run.state(),
        run.trigger(),
        run.resumes(),
        run.parent(),
        run.started(),
        run.ended(),
        run.error(),
        outcome);
  }

  /** Leaves out the environment, which holds the secrets. */
  @Override
  public String toString() {
    return "Alarm";
  }

  private String call(Webhook webhook, ChainRun run) {
    String url =
        webhook instanceof Webhook.FromEnvironment secret
            ? environment.get(secret.variable())
            : ((Webhook.Url) webhook).url();
    if (url == null) {
      return "failed: " + webhook + " is not set";
    }
    return Webhook.Url.parse(url)
        .map(address -> WebhookCall.post(address, run))
        .orElse("failed: " + webhook + " holds no http:// or https:// address without a user");
  }
}
