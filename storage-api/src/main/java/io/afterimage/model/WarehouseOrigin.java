package io.afterimage.model;

import static io.afterimage.model.SourceSettings.refuseIf;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The change log of a standard store in another warehouse: the data mart interface.
 *
 * @param address that warehouse's folder, made absolute; its PostgreSQL URL; or its server's URL
 * @param subscriber how that warehouse knows this one. Each transfer adds its number to it
 * @param secretVariable the variable of the environment with a server's token or a database's
 *     password
 * @param key the store's key; if empty, applying the model replicates it
 */
public record WarehouseOrigin(
    String address,
    String store,
    String subscriber,
    @Nullable String secretVariable,
    List<String> key)
    implements SourceOrigin {
  private static final int SUBSCRIBER_CHARACTERS = 36;
  private static final Pattern SERVER =
      Pattern.compile("https?://(\\[[\\da-fA-F:]+]|[\\w.-]+)(:\\d{1,5})?(/[\\w./~-]*)?");

  /** The ways to another warehouse. */
  public enum Route {
    /** Its folder, which must not be held by another process if it is embedded. */
    FOLDER,
    /** Its PostgreSQL database. */
    DATABASE,
    /** Its HTTP API. */
    SERVER;

    /** The route that an address spells. */
    public static Route of(String address) {
      if (address.startsWith("jdbc:")) {
        return DATABASE;
      }
      return address.contains("://") ? SERVER : FOLDER;
    }
  }

  /** Refuses an address with credentials. No message repeats it, since it might have some. */
  public WarehouseOrigin {
    store = Names.valid(store);
    subscriber = Names.valid(subscriber);
    key = key.stream().map(Names::valid).toList();
    refuseIf(
        subscriber.length() > SUBSCRIBER_CHARACTERS,
        "subscriber has at most " + SUBSCRIBER_CHARACTERS + " characters. Shorten it");
    refuseIf(
        address.isBlank() || address.indexOf(0) >= 0,
        "warehouse is empty or holds a NUL. Name a folder or a URL");
    DatabaseOrigin.Login.checkVariable(secretVariable, "token_env and password_env");
    switch (Route.of(address)) {
      case FOLDER -> address = Path.of(address).toAbsolutePath().normalize().toString();
      case DATABASE -> {
        refuseIf(
            !address.startsWith("jdbc:postgresql:"),
            "warehouse takes only PostgreSQL's JDBC URLs. Name an embedded warehouse by its folder");
        refuseIf(
            DatabaseOrigin.Login.holdsCredentials(address),
            "warehouse holds credentials, which a model never stores. Name a variable of the environment with password_env");
      }
      case SERVER -> {
        refuseIf(
            !SERVER.matcher(address).matches(),
            "warehouse is not a server's address. Give one such as https://host:8080, without credentials or parameters");
        refuseIf(
            secretVariable == null,
            "a server needs its operator's token. Name a variable of the environment with token_env");
        address = address.replaceFirst("/+$", "");
      }
    }
  }

  /** A store of the warehouse at an address. */
  public static WarehouseOrigin of(
      String address, String store, String subscriber, @Nullable String secretVariable) {
    return new WarehouseOrigin(address, store, subscriber, secretVariable, List.of());
  }

  /** How the warehouse is reached. */
  public Route route() {
    return Route.of(address);
  }

  /** This origin with the key that its store has. */
  public WarehouseOrigin key(List<String> fields) {
    return new WarehouseOrigin(address, store, subscriber, secretVariable, fields);
  }

  @Override
  public Map<String, String> settings() {
    return new SourceSettings(Map.of())
        .put("warehouse", address)
        .put("store", store)
        .put("subscriber", subscriber)
        .put(secretKey(address), secretVariable)
        .putList("key", key)
        .left();
  }

  @Override
  public String describe() {
    return "store " + store + " of " + address;
  }

  static WarehouseOrigin take(SourceSettings settings) {
    String address = String.valueOf(settings.take("warehouse"));
    refuseIf(
        !settings.has("store"),
        "it does not say what it reads of that warehouse. Name a standard store with store");
    refuseIf(
        !settings.has("subscriber"),
        "it needs a subscriber: a name for this warehouse that no other reader of that store uses");
    return new WarehouseOrigin(
        address,
        String.valueOf(settings.take("store")),
        String.valueOf(settings.take("subscriber")),
        settings.take(secretKey(address)),
        settings.takeList("key"));
  }

  private static String secretKey(String address) {
    return Route.of(address) == Route.SERVER ? "token_env" : "password_env";
  }
}
