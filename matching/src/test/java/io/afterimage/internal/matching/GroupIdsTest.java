package io.afterimage.internal.matching;

import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.internal.matching.GroupIds.State;
import io.afterimage.model.Match;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Random histories of short names, which match if they differ in one letter. */
class GroupIdsTest {
  private static final Match STEP =
      Match.of(0.75, List.of(Match.edit("name")), List.of(Match.exact("1")));

  /** A record that has gone has no digest. */
  private record Known(Long digest, State last, State former) {}

  private final Random random = new Random(11);
  private final Map<Integer, Known> memory = new HashMap<>();
  private final Map<Integer, String> rows = new TreeMap<>();
  private int highest;

  @Test
  void aDeltaFindsTheGroupsOfAFullRunWhichThenChangesNoId() {
    for (int round = 0; round < 1_000; round++) {
      for (int changes = random.nextInt(4); changes >= 0; changes--) {
        change();
      }

      assertThat(run(true)).isEqualTo(run(false));
    }
  }

  @Test
  void aGroupWithTheSameRowsKeepsItsId() {
    Map<Set<Integer>, Integer> before = Map.of();
    for (int round = 0; round < 1_000; round++) {
      change();
      change();
      Map<Set<Integer>, Integer> after = run(true);

      before.forEach((group, id) -> assertThat(after.getOrDefault(group, id)).isEqualTo(id));
      before = after;
    }
  }

  @Test
  void undoingTheLastChangeBringsBackTheIds() {
    for (int round = 0; round < 1_000; round++) {
      change();
      Map<Set<Integer>, Integer> before = run(true);
      Map<Integer, String> saved = Map.copyOf(rows);
      change();
      change();
      run(true);
      rows.clear();
      rows.putAll(saved);

      assertThat(run(true)).isEqualTo(before);
    }
  }

  private void change() {
    int key = random.nextInt(20);
    if (random.nextInt(4) == 0) {
      rows.remove(key);
    } else {
      rows.put(key, new String(random.ints(4, 'a', 'd').toArray(), 0, 4));
    }
  }

  private long digest(int key) {
    return new SplittableRandom((long) key << 32 | rows.get(key).hashCode()).nextLong();
  }

  /** The keys of each group, and its id. */
  private Map<Set<Integer>, Integer> run(boolean asDelta) {
    List<Integer> keys = List.copyOf(rows.keySet());
    GroupIds ids = new GroupIds(keys.stream().mapToLong(this::digest).toArray(), highest);
    memory.replaceAll(
        (key, known) -> {
          if (rows.containsKey(key)) {
            ids.recallFormer(keys.indexOf(key), known.former());
            if (known.digest() != null) {
              ids.recall(keys.indexOf(key), known.digest(), known.last());
            }
          } else if (known.digest() != null) {
            ids.lose(known.last().id());
            return new Known(null, known.last(), known.last());
          }
          return known;
        });
    Groups groups = new Groups(keys.size());
    Block block = new Block(STEP, groups, asDelta ? ids.keepSettled(groups) : new BitSet());
    keys.forEach(key -> block.add(keys.indexOf(key), new String[] {rows.get(key)}));
    ids.assign(
        groups,
        (record, now, last) -> {
          if (!now.equals(last)) {
            memory.put(keys.get(record), new Known(digest(keys.get(record)), now, last));
          }
        });
    highest = ids.highest();
    return keys.stream()
        .collect(Collectors.groupingBy(key -> memory.get(key).last().id(), Collectors.toSet()))
        .entrySet()
        .stream()
        .collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey));
  }
}
