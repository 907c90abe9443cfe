package io.afterimage.internal.modelfile;

import io.afterimage.internal.chain.Cycles;
import io.afterimage.internal.schedule.Cron;
import io.afterimage.model.ChainDefinition;
import io.afterimage.model.ChainDefinition.Schedule;
import io.afterimage.model.ChainStep;
import io.afterimage.model.Model;
import io.afterimage.model.Names;
import io.afterimage.model.Webhook;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The section of process chains. */
public final class ChainsSection {
  /** Its key. */
  public static final String CHAINS = "chains";

  private ChainsSection() {}

  /** A model with the file's chains added, in the order of the file. */
  public static Model read(YamlSettings sections, Model rest) {
    List<ChainDefinition> all = new ArrayList<>();
    sections
        .get(CHAINS)
        .map(section -> section.entries("'" + CHAINS + "'"))
        .orElse(Map.of())
        .forEach(
            (key, value) -> {
              ChainDefinition chain = read(key, value);
              value.place().check(() -> rest.with(chain));
              all.add(chain);
            });
    return rest.with(all.toArray(ChainDefinition[]::new));
  }

  /** The section for these chains. */
  public static YamlWriter write(List<ChainDefinition> all) {
    YamlWriter section = new YamlWriter();
    for (ChainDefinition chain : all) {
      YamlWriter entry = new YamlWriter().put("was", chain.was());
      Schedule schedule = chain.schedule();
      if (schedule != null) {
        entry.put("schedule", schedule.cron()).put("zone", schedule.zone().getId());
      }
      entry.put("on_arrival", chain.arrivals());
      if (chain.webhook() instanceof Webhook.Url fixed) {
        entry.put("webhook", fixed.url());
      } else if (chain.webhook() instanceof Webhook.FromEnvironment secret) {
        entry.put("webhook", new YamlWriter().put("env", secret.variable()));
      }
      YamlWriter steps = new YamlWriter();
      chain.steps().forEach(step -> steps.put(step.name(), StepEntry.write(step)));
      section.put(
          chain.name(),
          entry
              .put("parallel", chain.parallel(), ChainDefinition.DEFAULT_PARALLEL)
              .put("keep_runs", chain.keepRuns(), ChainDefinition.DEFAULT_KEEP_RUNS)
              .put("steps", steps));
    }
    return section;
  }

  private static ChainDefinition read(String key, YamlValue value) {
    Place place = value.place();
    String name = place.check(() -> Names.valid(key));
    YamlSettings settings =
        value.settings(
            "chain " + name,
            "steps",
            "schedule",
            "zone",
            "on_arrival",
            "webhook",
            "parallel",
            "keep_runs",
            "was");
    Map<String, YamlValue> entries = settings.require("steps", YamlValue::entries, place);
    List<String> names = entries.keySet().stream().map(Names::fold).toList();
    List<ChainStep> steps = new ArrayList<>();
    entries.forEach((step, entry) -> steps.add(StepEntry.read(step, entry, names)));
    Schedule schedule = schedule(settings);
    List<String> arrivals = settings.read("on_arrival", YamlValue::names).orElse(List.of());
    Webhook webhook = settings.read("webhook", ChainsSection::webhook).orElse(null);
    int parallel =
        settings.read("parallel", YamlValue::count).orElse(ChainDefinition.DEFAULT_PARALLEL);
    int keepRuns =
        settings.read("keep_runs", YamlValue::count).orElse(ChainDefinition.DEFAULT_KEEP_RUNS);
    String was = settings.read("was", YamlValue::name).orElse(null);
    return place.check(
        () ->
            Cycles.refuseWithin(
                new ChainDefinition(
                    name, steps, schedule, arrivals, webhook, parallel, keepRuns, was)));
  }

  private static @Nullable Schedule schedule(YamlSettings settings) {
    YamlValue cron = settings.get("schedule").orElse(null);
    if (cron == null) {
      if (settings.get("zone").isPresent()) {
        throw settings
            .get("zone")
            .orElseThrow()
            .place()
            .refusal("'zone' is that of a schedule. Add 'schedule', or remove it");
      }
      return null;
    }
    String text = cron.text("'schedule'");
    ZoneId zone = settings.read("zone", ChainsSection::zone).orElse(Schedule.DEFAULT_ZONE);
    return cron.place().check(() -> Cron.valid(new Schedule(text, zone)));
  }

  private static ZoneId zone(YamlValue value, String what) {
    try {
      return ZoneId.of(value.text(what));
    } catch (DateTimeException unknown) {
      throw value.place().refusal(what + " is not a time zone. Give a name such as Europe/Berlin");
    }
  }

  private static Webhook webhook(YamlValue value, String what) {
    Place place = value.place();
    if (value.isMapping()) {
      String variable = value.settings(what, "env").require("env", YamlValue::text, place);
      return place.check(() -> new Webhook.FromEnvironment(variable));
    }
    String url = value.text(what);
    return place.check(() -> new Webhook.Url(url));
  }
}
