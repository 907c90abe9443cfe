package io.afterimage.internal.read;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.source.ObjectRecords;
import io.afterimage.model.FieldDefinition;
import io.afterimage.store.Image;
import io.afterimage.store.ImageQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** A read of any store's images. */
public record ImageRead(
    Catalog catalog,
    long object,
    Source source,
    Range range,
    List<String> conditions,
    @Nullable List<Object> key,
    long most)
    implements ImageQuery {

  /** The requests that a read covers, both included; null is an open end. */
  public record Range(@Nullable Long from, @Nullable Long to, boolean net) {}

  /** Where one kind of store has its images. */
  public interface Source {
    /**
     * The images, with {@link Technical#ALL}. Those of package 0 or record 0 are numbered as they
     * are read.
     *
     * @param filtered whether only some will be read, so that counting them would mislead
     */
    Relation images(Work work, Range range, boolean filtered);
  }

  /** A read of all images that are left. */
  public static ImageRead of(Catalog catalog, long object, Source source) {
    return new ImageRead(
        catalog, object, source, new Range(null, null, false), List.of(), null, Read.ALL);
  }

  /** Only the images of one key. */
  public ImageQuery ofKey(List<Object> values) {
    return new ImageRead(catalog, object, source, range, conditions, values, most);
  }

  @Override
  public ImageQuery from(long request) {
    return over(new Range(request, range.to(), range.net()));
  }

  @Override
  public ImageQuery to(long request) {
    return over(new Range(range.from(), request, range.net()));
  }

  @Override
  public ImageQuery net() {
    return over(new Range(range.from(), range.to(), true));
  }

  @Override
  public ImageQuery where(String condition) {
    return new ImageRead(
        catalog, object, source, range, Sql.concat(conditions, List.of(condition)), key, most);
  }

  @Override
  public ImageQuery limit(long images) {
    return new ImageRead(
        catalog, object, source, range, conditions, key, Read.checkedLimit(images));
  }

  @Override
  public List<FieldDefinition> fields() {
    return catalog.read(object, work -> work.store().definition().fields());
  }

  @Override
  public Stream<Image> stream() {
    return new OpenRead<>(catalog, object, this::plan, ImageDecoder::new).stream();
  }

  @Override
  public long count() {
    return catalog.read(object, work -> plan(work).count(work));
  }

  /** The first images of one request, as an open transaction sees them. */
  public List<Image> sample(Work work, long request, long images) {
    Read read =
        new ImageRead(
                catalog,
                object,
                source,
                new Range(request, request, false),
                conditions,
                key,
                Read.checkedLimit(images))
            .plan(work);
    ImageDecoder decoder = new ImageDecoder(work.store());
    List<Image> sample = new ArrayList<>();
    try (Cursor cursor = read.cursor(work)) {
      for (@Nullable Object[] row = cursor.next(); row != null; row = cursor.next()) {
        sample.add(decoder.apply(row));
      }
    }
    return sample;
  }

  private ImageQuery over(Range other) {
    return new ImageRead(catalog, object, source, other, conditions, key, most);
  }

  private Read plan(Work work) {
    Relation images = source.images(work, range, key != null || !conditions.isEmpty());
    List<Condition> filters = new ArrayList<>();
    conditions.forEach(text -> filters.add(Conditions.onImages(work, text, images.table())));
    if (key != null) {
      List<Object> values = ObjectRecords.keyValues(work.store().definition(), key.toArray());
      for (int i = 0; i < values.size(); i++) {
        Column column = work.store().key().get(i);
        filters.add(
            column.in(images.table()).eq(work.dialect().literal(values.get(i), column.type())));
      }
    }
    return new Read(
        images, Sql.concat(work.store().columns(), Technical.ALL), DSL.and(filters), most);
  }
}
