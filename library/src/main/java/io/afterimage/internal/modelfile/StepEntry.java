package io.afterimage.internal.modelfile;

import io.afterimage.internal.text.Spelling;
import io.afterimage.model.ChainStep;
import io.afterimage.model.ChainStep.Join;
import io.afterimage.model.ChainStep.Kind;
import io.afterimage.model.ChainStep.Link;
import io.afterimage.model.Durations;
import io.afterimage.model.Names;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One step of a chain. */
final class StepEntry {
  private static final String[] KEYS =
      Stream.of(
              Kind.values(),
              Link.values(),
              new String[] {"older_than", "join", "retries", "retry_wait", "time_limit"})
          .flatMap(Stream::of)
          .map(Object::toString)
          .toArray(String[]::new);

  private StepEntry() {}

  /** Reads a step of a chain whose steps have these names. */
  static ChainStep read(String key, YamlValue value, List<String> steps) {
    Place place = value.place();
    String name = place.check(() -> Names.valid(key));
    YamlSettings settings = value.settings("step " + name, KEYS);
    List<Kind> kinds =
        Stream.of(Kind.values()).filter(kind -> settings.get(kind.toString()).isPresent()).toList();
    if (kinds.size() != 1) {
      throw place.refusal(
          "step %s must do one thing. Give it one of %s, with its target, as in {refresh: all}"
              .formatted(
                  name,
                  Stream.of(Kind.values()).map(Kind::toString).collect(Collectors.joining(", "))));
    }
    Kind kind = kinds.get(0);
    String target = settings.require(kind.toString(), YamlValue::name, place);
    Duration olderThan = settings.read("older_than", StepEntry::duration).orElse(null);
    Map<String, Link> links = links(name, settings, steps);
    Join join =
        settings.read("join", (word, what) -> word.choice(what, Join.values())).orElse(Join.ALL);
    int retries = settings.read("retries", YamlValue::count).orElse(0);
    Duration wait =
        settings.read("retry_wait", StepEntry::duration).orElse(ChainStep.DEFAULT_RETRY_WAIT);
    Duration limit = settings.read("time_limit", StepEntry::duration).orElse(null);
    return place.check(
        () -> new ChainStep(name, kind, target, olderThan, links, join, retries, wait, limit));
  }

  static YamlWriter write(ChainStep step) {
    YamlWriter entry =
        new YamlWriter()
            .put(step.kind().toString(), Objects.requireNonNullElse(step.target(), ChainStep.ALL))
            .put("older_than", spelt(step.olderThan()));
    for (Link link : Link.values()) {
      entry.put(link.toString(), step.linkedBy(link));
    }
    return entry
        .put("join", step.join(), Join.ALL)
        .put("retries", step.retries(), 0)
        .put(
            "retry_wait",
            Durations.spell(step.retryWait()),
            Durations.spell(ChainStep.DEFAULT_RETRY_WAIT))
        .put("time_limit", spelt(step.timeLimit()));
  }

  private static Map<String, Link> links(String name, YamlSettings settings, List<String> steps) {
    Map<String, Link> links = new HashMap<>();
    for (Link link : Link.values()) {
      for (String earlier : settings.read(link.toString(), YamlValue::names).orElse(List.of())) {
        Place place = settings.get(link.toString()).orElseThrow().place();
        if (!steps.contains(earlier)) {
          throw place.refusal(
              "step %s follows %s, which is no step of its chain. %s"
                  .formatted(name, earlier, Spelling.advice(earlier, steps)));
        }
        if (links.put(earlier, link) != null) {
          throw place.refusal("step " + name + " follows " + earlier + " twice. Remove one link");
        }
      }
    }
    return links;
  }

  private static Duration duration(YamlValue value, String what) {
    String text = value.text(what);
    return value.place().check(() -> Durations.parse(text));
  }

  private static @Nullable String spelt(@Nullable Duration duration) {
    return duration == null ? null : Durations.spell(duration);
  }
}
