package io.afterimage.internal.load;

import io.afterimage.error.RefusedException;
import io.afterimage.error.StorageException;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Columnar;
import io.afterimage.internal.engine.Futures;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.record.CsvLayout;
import io.afterimage.internal.record.RecordFile;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Progress;
import io.afterimage.store.RecordMode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * Lets the engine read clean files itself. The engine's casts are lax, so the Java reader's survey
 * runs beside it, and nothing commits unless that proves every value exact.
 */
public final class NativeScan implements AutoCloseable {
  /** Below this the survey is over before a thread would have started. */
  private static final long SURVEY_BESIDE_FROM_BYTES = 4L << 20;

  private static final Set<RecordMode> AFTER_IMAGES = EnumSet.of(RecordMode.AFTER, RecordMode.NEW);

  private final List<RecordFile> files;
  private final LoadOptions options;
  private final long request;
  private final Consumer<List<Long>> counted;
  private final Columnar engine;
  private final List<CsvLayout> layouts;
  private final List<Object> stamps;
  private final CompletableFuture<List<RecordFile.Survey>> surveys = new CompletableFuture<>();
  private final Thread surveyor = new Thread(this::survey, "afterimage-survey");

  /** The files may not be clean. Only the Java reader can say what they mean, or word the error. */
  public static final class Doubt extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Doubt() {
      super(null, null, false, false);
    }
  }

  /** The record mode and the fields of one file's records. */
  public final class Scanned {
    private final CsvLayout layout;

    private Scanned(CsvLayout layout) {
      this.layout = layout;
    }

    /** The code of the record mode. */
    public Field<Object> mode() {
      return layout.modeColumn() < 0
          ? Sql.text("")
          : DSL.coalesce(engine.scanned(layout.modeColumn()), Sql.text(""));
    }

    /** A field's value; NULL if it is not sent. */
    public Field<Object> value(StoredField field) {
      int column = layout.columns().indexOf(field.definition());
      return column < 0 ? DSL.field("null") : engine.scanned(column);
    }
  }

  private NativeScan(
      List<RecordFile> files,
      LoadOptions options,
      long request,
      Consumer<List<Long>> counted,
      Columnar engine) {
    this.files = files;
    this.options = options;
    this.request = request;
    this.counted = counted;
    this.engine = engine;
    this.layouts =
        files.stream()
            .map(file -> file.layout().filter(engine::canScan).orElseThrow(Doubt::new))
            .toList();
    this.stamps = stamps();
  }

  static NativeScan start(Arrival arrival, Columnar engine) {
    return start(
        new NativeScan(arrival.files(), arrival.options(), arrival.id(), arrival::counted, engine));
  }

  /** The scan of a file that is no load yet. */
  static NativeScan start(RecordFile file, Columnar engine) {
    return start(new NativeScan(List.of(file), LoadOptions.defaults(), 0, records -> {}, engine));
  }

  private static NativeScan start(NativeScan scan) {
    if (scan.files.stream().mapToLong(RecordFile::size).sum() < SURVEY_BESIDE_FROM_BYTES) {
      scan.survey();
      scan.proof();
    } else {
      scan.surveyor.setDaemon(true);
      scan.surveyor.start();
    }
    return scan;
  }

  /** Whether every record is an after image or a new one. */
  public boolean hasOnlyAfterImages() {
    return layouts.stream().allMatch(layout -> layout.modeColumn() < 0)
        || proof().stream().allMatch(survey -> AFTER_IMAGES.containsAll(survey.modes()));
  }

  /**
   * Inserts a row for each record, in the order of the files, and tells the load how many came.
   *
   * @throws Doubt after which the transaction must not commit
   */
  public void insert(
      Work work,
      Table<?> table,
      List<Column> columns,
      Function<Scanned, List<Field<Object>>> values) {
    if (surveys.isCompletedExceptionally()) {
      throw new Doubt();
    }
    surveys.exceptionally(
        doubt -> {
          work.session().cancel();
          return List.of();
        });
    List<Long> records = new ArrayList<>();
    for (CsvLayout layout : layouts) {
      Table<?> file = engine.scan(layout, options.writers() > 1);
      try {
        records.add(
            work.session()
                .insert(table, columns, DSL.select(values.apply(new Scanned(layout))).from(file)));
      } catch (StorageException | RefusedException failure) {
        throw new Doubt();
      }
    }
    if (!records.equals(proof().stream().map(RecordFile.Survey::records).toList())
        || !stamps.equals(stamps())) {
      throw new Doubt();
    }
    counted.accept(records);
  }

  /** The records, numbered in arrival order, with the columns of the intake table. */
  public Table<?> stage(Work work) {
    List<StoredField> fields = work.store().fields();
    List<Column> columns = Sql.concat(work.store().columns(), List.of(Technical.MODE));
    Table<?> scratch = work.session().scratch(columns);
    insert(
        work,
        scratch,
        columns,
        scanned ->
            Sql.concat(fields.stream().map(scanned::value).toList(), List.of(scanned.mode())));
    long first =
        work.session().number(DSL.select(DSL.min(engine.rowId(scratch))).from(scratch)).orElse(0);
    Field<Object> index = engine.rowId(scratch).minus(Sql.number(first));
    return DSL.select(Sql.fields(columns, scratch))
        .select(
            Sql.number(request).as(Technical.REQUEST.name()),
            work.dialect()
                .quotient(index, Technical.PACKAGE_SIZE)
                .plus(Sql.number(1))
                .as(Technical.PACKAGE.name()),
            index
                .mod(DSL.inline(Technical.PACKAGE_SIZE))
                .plus(Sql.number(1))
                .as(Technical.RECORD.name()))
        .from(scratch)
        .asTable("staged");
  }

  /** Copies the records to the intake table, numbered in arrival order. */
  public void copyToIntake(Work work) {
    List<Column> columns = Sql.concat(work.store().columns(), Technical.ALL);
    Table<?> staged = stage(work);
    work.session()
        .insert(
            work.store().intake(), columns, DSL.select(Sql.fields(columns, staged)).from(staged));
  }

  @Override
  public void close() {
    surveyor.interrupt();
  }

  private void survey() {
    try {
      List<RecordFile.Survey> all = new ArrayList<>();
      Progress progress = options.progress();
      for (RecordFile file : files) {
        all.add(
            file.survey(bytes -> progress.update("checking " + file.name(), bytes, file.size()))
                .orElseThrow(Doubt::new));
      }
      progress.update("loading", 0, 0);
      surveys.complete(all);
    } catch (RuntimeException | Error failure) {
      surveys.completeExceptionally(failure);
    }
  }

  private List<RecordFile.Survey> proof() {
    return Futures.resultOf(surveys);
  }

  /** Two readers see the same bytes only if the files stay as they are. */
  private List<Object> stamps() {
    List<Object> all = new ArrayList<>();
    try {
      for (CsvLayout layout : layouts) {
        all.add(List.of(Files.size(layout.file()), Files.getLastModifiedTime(layout.file())));
      }
    } catch (IOException failure) {
      throw new Doubt();
    }
    return all;
  }
}
