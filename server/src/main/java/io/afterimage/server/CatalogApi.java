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
  /**
   * A store or a cube.
   *
   * @param model a model file with the whole definition; for master data, its characteristic's
   */
  record Definition(
      String name, StoreType type, @Nullable String label, List<Field> fields, String model) {
    Definition(StoreDefinition store, Model whole) {
      this(
          store.name(),
          store.type(),
          store.label(),
          store.fields().stream().map(Field::new).toList(),
          ModelFile.write(whole.defining(store)));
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
    api.on("listObjects", this::objects);
    api.on("readObject", this::object);
    api.on("readStatus", call -> call.answer(warehouse.store(call.path("object")).status()));
    api.on("listRequests", this::requests);
  }

  private void objects(Call call) {
    Model model = warehouse.model();
    call.answer(model.stores().stream().map(store -> new Definition(store, model)).toList());
  }

  private void object(Call call) {
    StoreDefinition store = warehouse.store(call.path("object")).definition();
    call.answer(new Definition(store, warehouse.model()));
  }

  private void requests(Call call) {
    String object = call.text("object").orElse(null);
    long before = call.number("before").orElse(Long.MAX_VALUE);
    call.answer(warehouse.monitor().requestsBefore(object, before, call.pageSize()));
  }
}
