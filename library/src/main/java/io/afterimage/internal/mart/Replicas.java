package io.afterimage.internal.mart;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.transfer.RemoteStore;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.Model;
import io.afterimage.model.Names;
import io.afterimage.model.Role;
import io.afterimage.model.SourceDefinition;
import io.afterimage.model.WarehouseOrigin;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Copies into a source the definition of the store that it reads in another warehouse. */
public record Replicas(RemoteStore.Opener remotes, Supplier<Model> applied) {
  /**
   * The model, with the key and the fields of each such source that leaves them out. They are
   * fetched once: a model that is applied again neither needs the other warehouse nor follows it.
   */
  public Model complete(Model model) {
    return model.withSources(
        model.sources().stream()
            .map(
                source ->
                    source.origin() instanceof WarehouseOrigin origin
                        ? complete(source, origin)
                        : source)
            .toList());
  }

  /** The model of one source, with the definition that its store has now. */
  public Model renewed(String name) {
    SourceDefinition source =
        appliedAs(Names.fold(name))
            .orElseThrow(
                () ->
                    new RefusedException(
                        ErrorCode.NOT_FOUND,
                        "There is no source "
                            + name
                            + " that reads another warehouse. `model export` shows the sources."));
    return Model.of().with(fetched(source));
  }

  private SourceDefinition complete(SourceDefinition source, WarehouseOrigin origin) {
    boolean lacksFields = source.fields().isEmpty();
    if (!origin.key().isEmpty() && !lacksFields) {
      return source;
    }
    SourceDefinition replica =
        appliedAs(source.name())
            .or(() -> appliedAs(source.was()))
            .filter(old -> originOf(old).store().equals(origin.store()))
            .orElseGet(() -> fetched(source));
    return copy(
        source,
        origin.key().isEmpty() ? originOf(replica).key() : origin.key(),
        lacksFields ? replica.fields() : source.fields());
  }

  private SourceDefinition fetched(SourceDefinition source) {
    WarehouseOrigin origin = originOf(source);
    List<FieldDefinition> theirs =
        RemoteStore.asking(
            source.name(),
            origin,
            () -> {
              try (RemoteStore remote = remotes.open(origin)) {
                return remote.fields();
              }
            });
    return copy(
        source,
        theirs.stream().filter(FieldDefinition::isKey).map(FieldDefinition::name).toList(),
        theirs.stream().map(Replicas::received).toList());
  }

  /** By way of no fields, since the old ones may lack the new key. */
  private static SourceDefinition copy(
      SourceDefinition source, List<String> key, List<FieldDefinition> fields) {
    return source.fields(List.of()).origin(originOf(source).key(key)).fields(fields);
  }

  /** Its values come converted and folded already. */
  private static FieldDefinition received(FieldDefinition field) {
    return FieldDefinition.of(
            field.name(), field.isFigure() ? Role.FIGURE : Role.PLAIN, field.type())
        .unit(field.unit())
        .label(field.label());
  }

  private Optional<SourceDefinition> appliedAs(@Nullable String name) {
    return applied.get().sources().stream()
        .filter(source -> source.name().equals(name) && source.origin() instanceof WarehouseOrigin)
        .findFirst();
  }

  private static WarehouseOrigin originOf(SourceDefinition source) {
    return (WarehouseOrigin) source.origin();
  }
}
