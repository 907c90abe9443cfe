package io.afterimage.internal.catalog;

import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Session;
import org.jooq.DSLContext;
import org.jooq.Table;

/** A transaction on one store, whose definition cannot change meanwhile. */
public record Work(Session session, StoredObject store, Definitions definitions) {

  /** Runs statements. */
  public DSLContext sql() {
    return session.sql();
  }

  /** How the engine spells things. */
  public Dialect dialect() {
    return session.dialect();
  }

  /** The store's requests. */
  public Requests requests() {
    return new Requests(this);
  }

  /** The same transaction on another store. */
  public Work on(StoredObject other) {
    return new Work(session, other, definitions);
  }

  /** One of the store's tables. */
  public Table<?> table(Part part) {
    return store.table(part);
  }
}
