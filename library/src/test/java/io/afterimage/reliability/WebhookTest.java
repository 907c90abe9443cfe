package io.afterimage.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.ModelFile;
import io.afterimage.Warehouse;
import io.afterimage.WarehouseOptions;
import io.afterimage.chain.ChainRun;
import io.afterimage.model.ChainDefinition;
import io.afterimage.model.ChainStep;
import io.afterimage.model.Model;
import io.afterimage.model.Webhook;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WebhookTest {
  private static final Webhook SECRET = new Webhook.FromEnvironment("HOOK");

  @Test
  void aFailureIsPostedAsJsonAndASuccessIsNot() throws IOException {
    try (Listener hook = new Listener(204);
        Warehouse warehouse = open(Map.of(), new Webhook.Url(hook.url()))) {
      ChainRun failed = warehouse.chains().run("nightly");
      warehouse.chains().register("work", call -> {});
      ChainRun resumed = warehouse.chains().resume("nightly");

      assertThat(failed.webhook()).isEqualTo("sent");
      assertThat(resumed.webhook()).isNull();
      assertThat(warehouse.chains().runOf(failed.id())).isEqualTo(failed);
      assertThat(hook.bodies())
          .singleElement()
          .asString()
          .startsWith(
              "{\"chain\":\"nightly\",\"run\":1,\"state\":\"failed\",\"trigger\":\"manual\"")
          .contains("a \\\"quoted\\\"\\ncause");
    }
  }

  @Test
  void aRedirectIsNotFollowedAndTheSecretIsNeverShown() throws IOException {
    try (Listener hook = new Listener(307);
        Warehouse warehouse = open(hook.environment("HOOK"), SECRET)) {
      ChainRun run = warehouse.chains().run("nightly");

      assertThat(run.webhook()).isEqualTo("failed: it answered 307, and no redirect is followed");
      assertThat(hook.bodies()).hasSize(1);
      assertThat(ModelFile.write(warehouse.model()) + warehouse.chains().status() + hook.bodies())
          .contains("env: HOOK")
          .doesNotContain(Listener.SECRET);
    }
  }

  @Test
  void aWebhookThatNeverAnswersDoesNotHoldTheRun() throws IOException {
    try (Listener hook = new Listener(Listener.SILENT);
        Warehouse warehouse = open(hook.environment("HOOK"), SECRET)) {
      assertThat(warehouse.chains().run("nightly").webhook())
          .isEqualTo("failed: no answer within 5s");
    }
  }

  @Test
  void aVariableThatIsMissingOrWrongIsNamedWithoutItsValue() {
    try (Warehouse warehouse = open(Map.of(), SECRET)) {
      assertThat(warehouse.chains().run("nightly").webhook()).isEqualTo("failed: $HOOK is not set");
    }
    try (Warehouse warehouse = open(Map.of("HOOK", "not a url " + Listener.SECRET), SECRET)) {
      assertThat(warehouse.chains().run("nightly").webhook())
          .startsWith("failed: $HOOK holds no http")
          .doesNotContain(Listener.SECRET);
    }
  }

  private static Warehouse open(Map<String, String> environment, Webhook webhook) {
    Warehouse warehouse =
        Warehouse.open("jdbc:duckdb:", WarehouseOptions.defaults().environment(environment));
    warehouse.apply(
        Model.of()
            .with(
                ChainDefinition.of("nightly", ChainStep.of("work", ChainStep.Kind.JAVA, "work"))
                    .webhook(webhook)));
    warehouse
        .chains()
        .register(
            "work",
            call -> {
              throw new IOException("a \"quoted\"\ncause");
            });
    return warehouse;
  }
}
