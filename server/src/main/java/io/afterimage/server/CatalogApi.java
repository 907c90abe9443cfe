package io.afterimage.server;

import io.afterimage.ModelFile;
import io.afterimage.Warehouse;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.Model;
import io.afterimage.model.Names;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.model.UpdateRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Objects, their definitions and their requests. */
record CatalogApi(Warehouse warehouse) {
  private static final long PAGE = 100;
  private static final long LARGEST_PAGE = 1_000;

  /**
   * A store or a cube.
   *
   * @param model a model file with the whole definition; null for master data, which a model file
   *     defines only as part of its characteristic
   */
  record Definition(
      String name,
      StoreType type,
      @Nullable String label,
      List<Field> fields,
      @Nullable String model) {
    Definition(StoreDefinition store) {
      this(
          store.name(),
          store.type(),
          store.label(),
          store.fields().stream().map(Field::new).toList(),
          store.masterData() == null ? ModelFile.write(Model.of(store)) : null);
    }
  }

  record Field(
      String name,
      String role,
      String type,
      UpdateRule update,
      @Nullable String unit,
      @Nullable String label) {
    Field(FieldDefinition field) {
      this(
          field.name(),
          Names.fold(field.role().name()),
          field.type().toString(),
          field.update(),
          field.unit(),
          field.label());
    }
  }

  void addTo(OpenApi api) {
    api.on(
        "listObjects",
        call -> call.answer(warehouse.model().stores().stream().map(Definition::new).toList()));
    api.on(
        "readObject",
        call -> call.answer(new Definition(warehouse.store(call.path("object")).definition())));
    api.on("readStatus", call -> call.answer(warehouse.store(call.path("object")).status()));
    api.on("listRequests", this::requests);
  }

  /** How many entries of a list a call asks for. */
  static int pageSize(Call call) {
    long size = call.number("limit").orElse(PAGE);
    if (size < 1 || size > LARGEST_PAGE) {
      throw Rejection.Cause.BAD_REQUEST.because("The limit is from 1 to " + LARGEST_PAGE + ".");
    }
    return (int) size;
  }

  private void requests(Call call) {
    String object = call.text("object").orElse(null);
    long before = call.number("before").orElse(Long.MAX_VALUE);
    call.answer(warehouse.monitor().requestsBefore(object, before, pageSize(call)));
  }
}
