package io.afterimage.internal.extraction;

import io.afterimage.error.ModelException;
import io.afterimage.model.Extraction;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds all kinds of entity that a step names, each kind by itself. */
public final class Extractor {
  private final Map<String, Finder> finders = new LinkedHashMap<>();

  /**
   * Compiles the patterns and dictionaries.
   *
   * @throws ModelException if one cannot be used
   */
  public Extractor(Extraction step) {
    for (Extraction.Builtin kind : step.find()) {
      finders.put(
          kind.toString(),
          switch (kind) {
            case DATE -> new DateFinder(step.dateOrder());
            case AMOUNT -> new AmountFinder(step.decimalMark());
            case EMAIL -> new EmailFinder();
          });
    }
    step.patterns().forEach((kind, regex) -> finders.put(kind, new PatternFinder(kind, regex)));
    step.dictionaries().forEach((kind, terms) -> finders.put(kind, new TermFinder(kind, terms)));
    if (finders.isEmpty()) {
      throw new ModelException("it looks for nothing. Give it find, patterns or dictionaries");
    }
  }

  /**
   * Gives each entity as the values of {@link Extraction#FIELDS}, in their order.
   *
   * @throws TooCostly if a pattern reads the text too often
   */
  public void extract(String text, Consumer<@Nullable Object[]> found) {
    finders.forEach(
        (kind, finder) -> {
          Positions positions = new Positions(text);
          finder.find(
              text,
              entity ->
                  found.accept(
                      new @Nullable Object[] {
                        kind,
                        positions.of(entity.start()),
                        text.substring(entity.start(), entity.end()),
                        entity.value(),
                        entity.date(),
                        entity.currency(),
                        entity.amount()
                      }));
        });
  }

  /** Turns rising indexes of chars into positions of characters from 1, as formulas count. */
  private static final class Positions {
    private final String text;
    private int index;
    private int position = 1;

    Positions(String text) {
      this.text = text;
    }

    int of(int next) {
      position += text.codePointCount(index, next);
      index = next;
      return position;
    }
  }
}
