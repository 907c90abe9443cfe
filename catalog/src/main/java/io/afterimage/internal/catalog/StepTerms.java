package io.afterimage.internal.catalog;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.afterimage.model.Consolidation;
import io.afterimage.model.Extraction;
import io.afterimage.model.Limits;
import io.afterimage.model.Match;
import io.afterimage.model.Match.Comparison;
import io.afterimage.model.TransferStep;
import io.afterimage.store.FileInput.DateOrder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A transfer's {@link TransferStep} as the catalog keeps it: its kind, then its parts, each of
 * which fits one column. A list starts with its length.
 */
public final class StepTerms {
  /** Each of a dictionary's entries as a row of its own would make every model read slow. */
  private static final int ENTRIES_IN_A_TERM =
      Limits.VALUE_CHARACTERS / (2 * Limits.LABEL_CHARACTERS + 2);

  private StepTerms() {}

  /** The terms of a step; those of none are empty. */
  public static List<String> of(@Nullable TransferStep step) {
    Writer out = new Writer();
    if (step instanceof Match match) {
      out.add("match", match.threshold(), match.largestBlock());
      out.list(match.blocks(), block -> out.list(block, out::comparison));
      out.list(match.comparisons(), out::comparison);
    } else if (step instanceof Consolidation consolidation) {
      out.add("consolidate");
      out.list(consolidation.by(), out::add);
      out.list(
          consolidation.keep().entrySet(),
          kept -> out.add(kept.getKey(), kept.getValue().pick().name(), kept.getValue().by()));
    } else if (step instanceof Extraction extraction) {
      out.add("extract", extraction.field());
      out.list(extraction.find(), kind -> out.add(kind.name()));
      out.list(extraction.patterns().entrySet(), one -> out.add(one.getKey(), one.getValue()));
      out.list(extraction.dictionaries().entrySet(), out::dictionary);
      out.add(extraction.dateOrder(), extraction.decimalMark());
    }
    return out.terms;
  }

  static @Nullable TransferStep step(List<String> terms) {
    Reader in = new Reader(terms.iterator());
    return switch (terms.isEmpty() ? "" : in.next()) {
      case "match" -> in.match();
      case "consolidate" -> new Consolidation(in.list(in::next), in.map(in::survivor));
      case "extract" -> in.extraction();
      default -> null;
    };
  }

  private static final class Writer {
    private final List<String> terms = new ArrayList<>();

    void add(@Nullable Object... parts) {
      for (Object part : parts) {
        terms.add(Objects.toString(part, ""));
      }
    }

    <T> void list(Collection<T> items, Consumer<T> write) {
      add(items.size());
      items.forEach(write);
    }

    void comparison(Comparison comparison) {
      add(comparison.method().name(), comparison.formula(), comparison.weight());
    }

    void dictionary(Map.Entry<String, Extraction.Dictionary> named) {
      add(named.getKey());
      List<String> packed = new ArrayList<>();
      Iterables.partition(named.getValue().terms().entrySet(), ENTRIES_IN_A_TERM)
          .forEach(some -> packed.add(Joiner.on('\n').withKeyValueSeparator('\t').join(some)));
      list(packed, this::add);
    }
  }

  private record Reader(Iterator<String> terms) {
    String next() {
      return terms.next();
    }

    Match match() {
      double threshold = Double.parseDouble(next());
      int largestBlock = Integer.parseInt(next());
      return new Match(
          list(() -> list(this::comparison)), list(this::comparison), threshold, largestBlock);
    }

    Comparison comparison() {
      return new Comparison(Match.Method.valueOf(next()), next(), Integer.parseInt(next()));
    }

    Consolidation.Survivor survivor() {
      Consolidation.Pick pick = Consolidation.Pick.valueOf(next());
      String by = next();
      return new Consolidation.Survivor(pick, by.isEmpty() ? null : by);
    }

    Extraction extraction() {
      String field = next();
      List<Extraction.Builtin> find = list(() -> Extraction.Builtin.valueOf(next()));
      Map<String, String> patterns = map(this::next);
      Map<String, Extraction.Dictionary> dictionaries = map(this::dictionary);
      String order = next();
      String mark = next();
      return new Extraction(
          field,
          find,
          patterns,
          dictionaries,
          order.isEmpty() ? null : DateOrder.valueOf(order),
          mark.isEmpty() ? null : mark.charAt(0));
    }

    Extraction.Dictionary dictionary() {
      Map<String, String> entries = new HashMap<>();
      list(this::next)
          .forEach(
              some -> entries.putAll(Splitter.on('\n').withKeyValueSeparator('\t').split(some)));
      return new Extraction.Dictionary(entries);
    }

    <T> List<T> list(Supplier<T> read) {
      return IntStream.range(0, Integer.parseInt(next())).mapToObj(i -> read.get()).toList();
    }

    <T> Map<String, T> map(Supplier<T> read) {
      return list(() -> Map.entry(next(), read.get())).stream()
          .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
  }
}
