package io.afterimage.internal.engine;

import io.afterimage.error.StorageException;
import io.afterimage.model.FieldType;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Delete;
import org.jooq.Field;
import org.jooq.Query;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.Update;
import org.jooq.conf.Settings;
import org.jooq.conf.StatementType;
import org.jooq.impl.DSL;
import org.jooq.impl.DefaultConfiguration;
import org.jspecify.annotations.Nullable;

/** One connection, with its transaction, its locks and its scratch tables. */
public abstract class Session implements AutoCloseable {
  /** The start of every scratch table's name. */
  public static final String SCRATCH_PREFIX = "_scratch_";

  /** Above every id and position that will ever be drawn. */
  private static final long REHEARSED_FROM = Long.MAX_VALUE / 2;

  private final Connection connection;
  private final Dialect dialect;
  private final Locks locks;
  private final DSLContext sql;
  private final List<Table<?>> scratch = new ArrayList<>();
  private final AtomicBoolean closed = new AtomicBoolean();
  private final SqlLog log = new SqlLog();
  private int scratchCount;
  private boolean inTransaction;
  private long rehearsed;
  private Oversight oversight = Oversight.NONE;
  private volatile @Nullable Statement running;
  private volatile boolean tainted;
  private long statementsAtEnd;

  /** Takes the connection over. */
  protected Session(Connection connection, Dialect dialect, Locks locks) {
    JooqStartup.await();
    this.connection = connection;
    this.dialect = dialect;
    this.locks = locks;
    Settings settings =
        new Settings()
            .withExecuteLogging(false)
            .withFetchWarnings(false)
            // A columnar engine plans a prepared statement twice.
            .withStatementType(
                dialect.columnar().isPresent()
                    ? StatementType.STATIC_STATEMENT
                    : StatementType.PREPARED_STATEMENT);
    this.sql =
        DSL.using(
            new DefaultConfiguration()
                .set(dialect.family())
                .set(settings)
                .set(connection)
                .set(log));
  }

  /** Runs statements. A failure is a {@link StorageException}. */
  public final DSLContext sql() {
    return sql;
  }

  /** How the engine spells things. */
  public final Dialect dialect() {
    return dialect;
  }

  /** Take locks before a transaction begins, so that it sees what the last holder wrote. */
  public final Locks locks() {
    return locks;
  }

  /** The connection itself, for libraries that need one. */
  public final Connection connection() {
    if (!inTransaction) {
      tainted = true;
    }
    return connection;
  }

  /** How many statements it has run. */
  public final long statements() {
    return log.statements();
  }

  /** Puts a new session under an oversight. */
  public final void oversee(Oversight overseer) {
    oversight = overseer;
  }

  /** Tells the oversight of a request that the open transaction is to commit. */
  public final void entered(long object, long request) {
    oversight.entered(this, object, request);
  }

  /** See {@link Oversight#completesTransfer}. */
  public final void completesTransfer() {
    oversight.completesTransfer(this);
  }

  /** Runs work that sees the database at one moment. */
  public final <T> T read(Supplier<T> work) {
    begin(false);
    try {
      return work.get();
    } finally {
      rollback();
    }
  }

  /** Runs work that is committed whole or not at all. */
  public final <T> T write(Supplier<T> work) {
    return transact(work, Failures::inCommit);
  }

  /** Commits work that nobody sees yet, so that even a failed commit has changed nothing. */
  public final <T> T prepare(Supplier<T> work) {
    return transact(work, Failures::of);
  }

  /** Runs work that writes, and takes it back. It draws nothing from a sequence. */
  public final <T> T rehearse(Supplier<T> work) {
    begin(true);
    rehearsed = REHEARSED_FROM;
    try {
      return work.get();
    } finally {
      rehearsed = 0;
      rollback();
    }
  }

  /** Begins a transaction that outlives one call; see {@link #allowsLongTransactions}. */
  public final void begin(boolean writes) {
    oversight.check();
    if (closed.get()) {
      throw Failures.of(new SQLException("The session is closed"));
    }
    try {
      inTransaction = true;
      connection.setAutoCommit(false);
      began(writes);
    } catch (SQLException failure) {
      rollback();
      throw Failures.of(failure);
    }
  }

  /** Commits such a transaction, whose work nobody sees yet. */
  public final void commit() {
    commit(Failures::of);
  }

  private <T> T transact(
      Supplier<T> work, Function<SQLException, RuntimeException> onFailedCommit) {
    begin(true);
    try {
      T result = work.get();
      commit(onFailedCommit);
      return result;
    } finally {
      rollback();
    }
  }

  private void commit(Function<SQLException, RuntimeException> onFailure) {
    dropScratchSince(0);
    oversight.commit(
        () -> {
          long start = System.nanoTime();
          try {
            connection.commit();
            log.ran("commit", start);
          } catch (SQLException failure) {
            throw onFailure.apply(failure);
          }
        });
    inTransaction = false;
    statementsAtEnd = statements();
    ended();
  }

  /** Rolls back the transaction, if one is open. */
  public final void rollback() {
    if (inTransaction) {
      inTransaction = false;
      scratch.clear();
      try {
        connection.rollback();
      } catch (SQLException failure) {
        rollbackOrDisconnect();
      } finally {
        statementsAtEnd = statements();
        ended();
      }
    }
  }

  /** Stops the running statement. The one method that another thread may call. */
  public void cancel() {
    // A late signal must not reach the next user of the connection: either close sees the taint
    // and gives nothing back, or this sees that the session is closed.
    tainted = true;
    Statement statement = running;
    if (statement != null && !closed.get()) {
      Failures.closeQuietly(statement::cancel);
    }
  }

  /** Makes a table. */
  public final void createTable(Table<?> table, List<Column> columns) {
    create("create table", table, columns);
  }

  /** Makes a view. */
  public final void createView(Table<?> view, Select<?> rows) {
    sql.execute("create view " + sql.render(view) + " as " + sql.renderInlined(rows));
  }

  /** Indexes a table, where the engine needs that. The name starts with the table's. */
  public final void createIndex(Table<?> table, String name, List<Column> columns, boolean unique) {
    if (dialect.columnar().isEmpty()) {
      sql.execute(
          "create " + (unique ? "unique " : "") + "index {0} on {1} ({2})",
          DSL.name(name),
          table,
          DSL.list(Sql.fields(columns)));
    }
  }

  /** Makes an empty table that ends with the transaction. */
  public final Table<?> scratch(List<Column> columns) {
    Table<?> table = Sql.table(SCRATCH_PREFIX + ++scratchCount);
    create(createScratch(), table, columns);
    scratch.add(table);
    return table;
  }

  /** Readies a filled scratch table to be joined by columns that are unique in it. */
  public final void indexScratch(Table<?> table, List<Column> key) {
    createIndex(table, table.getName() + "_key", key, true);
    analyze(table);
  }

  /** Copies a query's rows into a table, and counts them. */
  public final long insert(Table<?> table, List<Column> columns, Select<?> rows) {
    return change(DSL.insertInto(table, Sql.fields(columns)).select(rows));
  }

  /** Runs a statement, and counts the rows that it changed. */
  public final long change(Query query) {
    oversight.check();
    // JDBC's plain update count ends at 2^31 rows.
    String text = sql.renderInlined(query);
    long start = System.nanoTime();
    try (Statement statement = connection.createStatement()) {
      running = statement;
      long rows = statement.executeLargeUpdate(text);
      if (query instanceof Delete || query instanceof Update) {
        superseded(rows);
      }
      return rows;
    } catch (SQLException failure) {
      throw Failures.of(failure);
    } finally {
      running = null;
      log.ran(text, start);
    }
  }

  /** The rows of a query as a table to join by unique columns: copied only if that pays. */
  public final Table<?> stage(
      String alias, List<Column> columns, Select<?> rows, List<Column> key) {
    if (dialect.columnar().isPresent()) {
      List<Field<?>> values = rows.getSelect();
      return rows.$select(
              IntStream.range(0, values.size())
                  .mapToObj(i -> values.get(i).as(columns.get(i).name()))
                  .toList())
          .asTable(alias);
    }
    Table<?> table = scratch(columns);
    insert(table, columns, rows);
    indexScratch(table, key);
    return table.as(alias);
  }

  /** Runs work, then drops the scratch tables that it made. */
  public final <T> T scoped(Supplier<T> work) {
    int mark = scratch.size();
    T result = work.get();
    dropScratchSince(mark);
    return result;
  }

  /** Counts the rows that meet a condition. */
  public final long count(Table<?> table, Condition condition) {
    return number(
            DSL.select(dialect.cast(DSL.count(), FieldType.BIGINT)).from(table).where(condition))
        .orElse(0);
  }

  /** The whole number that a query gives, if it gives one. */
  public final OptionalLong number(Select<?> query) {
    Object value = first(query, List.of(FieldType.BIGINT)).map(row -> row.get(0)).orElse(null);
    return value == null ? OptionalLong.empty() : OptionalLong.of((Long) value);
  }

  /** The first row of a query. */
  public final Optional<List<@Nullable Object>> first(Select<?> query, List<FieldType> types) {
    try (Cursor cursor = cursor(query, types)) {
      @Nullable Object[] row = cursor.next();
      return row == null ? Optional.empty() : Optional.of(Arrays.asList(row));
    }
  }

  /** Streams a query whose columns have exactly these types, within the open transaction. */
  public final Cursor cursor(Select<?> query, List<FieldType> types) {
    return cursor(sql.renderInlined(query), types);
  }

  /** The same for a query that has been rendered. */
  public final Cursor cursor(String text, List<FieldType> types) {
    oversight.check();
    long start = System.nanoTime();
    try {
      return openCursor(text, types);
    } catch (SQLException failure) {
      throw Failures.of(failure);
    } finally {
      log.ran(text, start);
    }
  }

  /** Readies a cursor of the open read transaction for a caller who may keep it for long. */
  public Cursor handOver(Cursor cursor, List<FieldType> types) {
    return cursor;
  }

  /** Appends rows by the engine's quickest way, within the open transaction. */
  public final void append(Table<?> table, List<Column> columns, Rows rows) {
    oversight.check();
    try {
      appendRows(
          sql.render(table) + " (" + sql.render(DSL.list(Sql.fields(columns))) + ")",
          columns,
          rows);
    } catch (SQLException | IOException failure) {
      throw Failures.of(failure);
    }
  }

  /** Draws a sequence's next value. A rollback does not give it back. */
  public final long next(String sequence) {
    return rehearsed != 0
        ? ++rehearsed
        : sql.resultQuery(dialect.nextValue(sequence)).fetchSingle().get(0, Long.class);
  }

  /** Whether a table or view of this name, in any letter case, is in the warehouse's schema. */
  public boolean hasTable(String name) {
    return sql.resultQuery(
            "select 1 from information_schema.tables where table_schema = current_schema() and lower(table_name) = ?",
            name)
        .fetch()
        .isNotEmpty();
  }

  /** Whether a transaction may stay open while the caller's code runs, without blocking others. */
  public boolean allowsLongTransactions() {
    return true;
  }

  /** Whether so many rows of a table are dead that {@link #compact} would pay. */
  public boolean isWasteful(Table<?> table) {
    return false;
  }

  /** Reclaims space, outside any transaction, in an engine that does not do so by itself. */
  public void compact() {}

  /** Tells the planner about a table that this transaction filled. */
  public void analyze(Table<?> table) {}

  /** Bounds how long the open transaction waits for a table that another program has locked. */
  public void limitTableWait(Duration wait) {}

  /** Rolls back, and releases the locks and the connection. It never fails. */
  @Override
  public final void close() {
    if (!closed.getAndSet(true)) {
      oversight.closing(this);
      rollback();
      Failures.closeQuietly(locks::releaseAll);
      boolean clean = !tainted && statements() == statementsAtEnd;
      Failures.closeQuietly(clean ? this::giveBack : connection);
    }
  }

  /** Gives up a connection that another session could use as a new one. */
  protected void giveBack() throws SQLException {
    connection.close();
  }

  /** Lets {@link #cancel} reach the statement of a cursor. */
  protected final void cancellable(Statement statement) {
    running = statement;
  }

  /** Gives the new transaction its isolation. */
  protected void began(boolean writes) throws SQLException {}

  /** Hears that a statement has deleted or replaced so many rows. */
  protected void superseded(long rows) {}

  /** Hears that the transaction is over. */
  protected void ended() {}

  /** The words that make a scratch table. */
  protected String createScratch() {
    return "create temporary table";
  }

  /** Streams a rendered query. */
  protected abstract Cursor openCursor(String query, List<FieldType> types) throws SQLException;

  /** Appends rows to a rendered table with its column list. */
  protected abstract void appendRows(String target, List<Column> columns, Rows rows)
      throws SQLException, IOException;

  private void rollbackOrDisconnect() {
    try {
      connection.rollback();
    } catch (SQLException failure) {
      // Nothing more may run here, or it could commit the half-done work.
      Failures.closeQuietly(() -> connection.abort(Runnable::run));
      Failures.closeQuietly(connection);
    }
  }

  private void create(String command, Table<?> table, List<Column> columns) {
    String definitions =
        columns.stream()
            .map(
                column ->
                    sql.render(column.field())
                        + " "
                        + dialect.columnType(column.type())
                        + (column.compressed() ? "" : dialect.uncompressed()))
            .collect(Collectors.joining(", "));
    sql.execute(command + " " + sql.render(table) + " (" + definitions + ")");
  }

  private void dropScratchSince(int mark) {
    while (scratch.size() > mark) {
      sql.execute("drop table {0}", scratch.remove(scratch.size() - 1));
    }
  }
}
