package io.afterimage.internal.mart;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Enums;
import io.afterimage.internal.transfer.RemoteStore;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Role;
import io.afterimage.model.StoreType;
import io.afterimage.store.Subscription;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A store behind another warehouse's HTTP API. */
record ServedStore(ApiClient api) implements RemoteStore {
  @Override
  public List<FieldDefinition> fields() {
    JsonNode store = api.ask("GET", "");
    Remotes.refuseUnlessStandard(
        store.path("name").asText(), constant(StoreType.class, store.path("type")));
    List<FieldDefinition> fields = new ArrayList<>();
    for (JsonNode field : store.path("fields")) {
      fields.add(
          FieldDefinition.of(
                  field.path("name").asText(),
                  constant(Role.class, field.path("role")),
                  FieldType.parse(field.path("type").asText()))
              .unit(field.path("unit").textValue())
              .label(field.path("label").textValue()));
    }
    return fields;
  }

  @Override
  public Subscription subscription(String name) {
    String path = "/subscribers/" + name;
    return new Subscription() {
      @Override
      public Delivery open() {
        return new ServedDelta(
            api, api.call("POST", path + "/delta"), ServedStore.this::fields, this::acknowledge);
      }

      @Override
      public void acknowledge(long position) {
        api.ask("POST", path + "/acknowledge?position=" + position);
      }

      @Override
      public void seek(long position) {
        api.ask("POST", path + "/seek?position=" + position);
      }

      @Override
      public void drop() {
        api.ask("DELETE", path);
      }
    };
  }

  @Override
  public void close() {}

  private static <E extends Enum<E>> E constant(Class<E> type, JsonNode word) {
    return Enums.getIfPresent(type, word.asText().replace('-', '_').toUpperCase(Locale.ROOT))
        .toJavaUtil()
        .orElseThrow(
            () -> ApiClient.broken(new IOException("it is not the definition of a store")));
  }
}
