package io.afterimage.store;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.model.Limits;
import io.afterimage.model.Names;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How a load is taken. Immutable: each step returns new options. */
public final class LoadOptions {
  private boolean activate;
  private boolean snapshot;
  private @Nullable String slice;
  private boolean allowMassDelete;
  private @Nullable String id;
  private boolean again;
  private @Nullable Long replaced;
  private @Nullable List<String> fields;
  private ZoneId zone = ZoneOffset.UTC;
  private Progress progress = Progress.NONE;
  private int writers = Runtime.getRuntime().availableProcessors();

  private LoadOptions() {}

  /** A plain load, which in a standard store waits for activation. */
  public static LoadOptions defaults() {
    return new LoadOptions();
  }

  /** A load that is activated in the same call, and withdrawn if the activation is refused. */
  public static LoadOptions activating() {
    return defaults().with(next -> next.activate = true);
  }

  /** The load is the whole truth: keys that it lacks are deleted. */
  public LoadOptions snapshot() {
    return with(next -> next.snapshot = true);
  }

  /** The load is the whole truth about the rows that meet this condition. */
  public LoadOptions snapshot(String sliceCondition) {
    return snapshot().with(next -> next.slice = sliceCondition);
  }

  /** Lets a snapshot be empty, or delete more than half of its slice. */
  public LoadOptions allowMassDelete() {
    return with(next -> next.allowMassDelete = true);
  }

  /** Makes the load safe to repeat: if a standing load has this id, nothing is done. */
  public LoadOptions id(String loadId) {
    if (loadId.isBlank()
        || loadId.length() > Limits.LABEL_CHARACTERS
        || !Names.isStorable(loadId)) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          "A load id has 1 to "
              + Limits.LABEL_CHARACTERS
              + " characters, and no NUL or half a surrogate pair. Nothing was loaded.");
    }
    return with(next -> next.id = loadId.strip());
  }

  /** Allows a file that was loaded before to add to sums once more. */
  public LoadOptions again() {
    return with(next -> next.again = true);
  }

  /** Puts this load in the place of an earlier one, under the later ones. */
  public LoadOptions replace(long request) {
    return with(next -> next.replaced = request);
  }

  /** Names the fields that a load of maps sends; one that a map lacks is then sent empty. */
  public LoadOptions fields(String... names) {
    return with(next -> next.fields = List.of(names));
  }

  /** The zone of timestamps that carry no offset; UTC by default. */
  public LoadOptions zone(ZoneId localZone) {
    return with(next -> next.zone = localZone);
  }

  /** Reports how the work is getting on. */
  public LoadOptions progress(Progress listener) {
    return with(next -> next.progress = listener);
  }

  /** How many threads write packages, the caller's included; one for each core by default. */
  public LoadOptions writers(int threads) {
    if (threads < 1) {
      throw new RefusedException(ErrorCode.NOT_APPLICABLE, "A load needs at least one writer.");
    }
    return with(next -> next.writers = threads);
  }

  /** See {@link #writers(int)}. */
  public int writers() {
    return writers;
  }

  /** See {@link #activating}. */
  public boolean activates() {
    return activate;
  }

  /** See {@link #snapshot()}. */
  public boolean isSnapshot() {
    return snapshot;
  }

  /** See {@link #snapshot(String)}. */
  public Optional<String> slice() {
    return Optional.ofNullable(slice);
  }

  /** See {@link #allowMassDelete}. */
  public boolean allowsMassDelete() {
    return allowMassDelete;
  }

  /** See {@link #id(String)}. */
  public Optional<String> id() {
    return Optional.ofNullable(id);
  }

  /** See {@link #again}. */
  public boolean allowsAgain() {
    return again;
  }

  /** See {@link #replace}. */
  public Optional<Long> replaced() {
    return Optional.ofNullable(replaced);
  }

  /** See {@link #fields(String...)}. */
  public Optional<List<String>> sentFields() {
    return Optional.ofNullable(fields);
  }

  /** See {@link #zone(ZoneId)}. */
  public ZoneId zone() {
    return zone;
  }

  /** See {@link #progress(Progress)}. */
  public Progress progress() {
    return progress;
  }

  private LoadOptions with(Consumer<LoadOptions> change) {
    LoadOptions next = new LoadOptions();
    next.activate = activate;
    next.snapshot = snapshot;
    next.slice = slice;
    next.allowMassDelete = allowMassDelete;
    next.id = id;
    next.again = again;
    next.replaced = replaced;
    next.fields = fields;
    next.zone = zone;
    next.progress = progress;
    next.writers = writers;
    change.accept(next);
    return next;
  }
}
