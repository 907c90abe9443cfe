package io.afterimage.internal.console.page;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.strong;

import io.afterimage.export.Cells;
import io.afterimage.internal.console.view.Grid;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.model.FieldDefinition;
import io.afterimage.store.Image;
import io.afterimage.store.Row;
import j2html.TagCreator;
import j2html.tags.DomContent;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one request did to one key.
 *
 * @param before the before or reverse image, whose figures are negated; null for a new row
 * @param after null for a deleted row
 */
record RowChange(long request, @Nullable Row before, @Nullable Row after) {
  /** Joins each before image with the after image that follows it. */
  static Stream<RowChange> of(Stream<Image> images) {
    AtomicReference<Row> pending = new AtomicReference<>();
    return images.mapMulti(
        (image, changes) -> {
          switch (image.mode()) {
            case BEFORE -> pending.set(image.row());
            case REVERSE, DELETE ->
                changes.accept(new RowChange(image.request(), image.row(), null));
            default ->
                changes.accept(
                    new RowChange(image.request(), pending.getAndSet(null), image.row()));
          }
        });
  }

  /** A line for each key, with the old value beside the new one where they differ. */
  static Grid<RowChange> grid(Subject subject) {
    return new Grid<RowChange>()
        .and("Change", RowChange::badge)
        .fields(subject.definition().fields(), RowChange::inLine)
        .styled("Key", "end", change -> RowPages.historyLink(subject, change.latest()));
  }

  DomContent badge() {
    if (before == null) {
      return Ui.badge(Tone.GOOD, "New");
    }
    return after == null ? Ui.badge(Tone.BAD, "Deleted") : Ui.badge(Tone.BUSY, "Changed");
  }

  /** A line for each field, with before and after side by side. */
  DomContent sideBySide(List<FieldDefinition> fields) {
    return div(new Grid<FieldDefinition>()
            .and("Field", field -> differs(field) ? strong(field.name()) : Ui.quiet(field.name()))
            .and("Before", field -> before == null ? null : marked("del", field, old(field)))
            .and(
                "After",
                field -> after == null ? null : marked("ins", field, after.get(field.name())))
            .of(fields))
        .withClass("comparison");
  }

  private DomContent inLine(FieldDefinition field) {
    if (after == null) {
      return marked("del", field, old(field));
    }
    DomContent now = marked("ins", field, after.get(field.name()));
    return differs(field) ? each(marked("del", field, old(field)), Ui.quiet(" → "), now) : now;
  }

  private DomContent marked(String tag, FieldDefinition field, @Nullable Object value) {
    DomContent shown = Ui.value(value, field.isFigure());
    return differs(field) ? TagCreator.tag(tag).with(shown) : shown;
  }

  private boolean differs(FieldDefinition field) {
    return before != null
        && after != null
        && !Objects.equals(Cells.text(old(field)), Cells.text(after.get(field.name())));
  }

  /** The value as it was stored. */
  private @Nullable Object old(FieldDefinition field) {
    Object value = Objects.requireNonNull(before).get(field.name());
    return value != null && field.isFigure() ? new BigDecimal(value.toString()).negate() : value;
  }

  private Row latest() {
    return after == null ? Objects.requireNonNull(before) : after;
  }
}
