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
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A store behind another warehouse's HTTP API. */
record ServedStore(ApiClient api, String store) implements RemoteStore {
  @Override
  public List<FieldDefinition> fields() {
    JsonNode found = api.ask("GET", "/objects/" + store);
    Remotes.refuseUnlessStandard(
        found.path("name").asText(), constant(StoreType.class, found.path("type")));
    List<FieldDefinition> fields = new ArrayList<>();
    for (JsonNode field : found.path("fields")) {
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
  public Optional<Instant> committed(long request) {
    JsonNode found =
        api.ask("GET", "/requests?limit=1&object=" + store + "&before=" + (request + 1)).path(0);
    try {
      return found.path("id").asLong() == request
          ? Optional.of(Instant.parse(found.path("committed").asText()))
          : Optional.empty();
    } catch (DateTimeParseException failure) {
      throw ApiClient.broken(failure);
    }
  }

  @Override
  public Subscription subscription(String name) {
    String path = "/objects/" + store + "/subscribers/" + name;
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
