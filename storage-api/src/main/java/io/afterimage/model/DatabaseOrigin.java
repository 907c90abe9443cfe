package io.afterimage.model;

import static io.afterimage.model.SourceSettings.refuseIf;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table or a query of any database that has a JDBC driver.
 *
 * @param table as that database spells it, perhaps with a schema; null if there is a query
 * @param rising if null, each run reads all rows
 */
public record DatabaseOrigin(
    Login login, @Nullable String table, @Nullable String query, @Nullable Rising rising)
    implements SourceOrigin {
  private static final String IDENTIFIER =
      "([\\p{L}_#][\\p{L}\\d_$#]*|\"[^\"]+\"|`[^`]+`|\\[[^\\]]+])";
  private static final Pattern TABLE = Pattern.compile(IDENTIFIER + "(\\." + IDENTIFIER + "){0,3}");

  /**
   * How to connect. A model never holds a password: it names variables of the environment.
   *
   * @param url null if a variable holds it
   */
  public record Login(
      @Nullable String url,
      @Nullable String urlVariable,
      @Nullable String userVariable,
      @Nullable String passwordVariable) {
    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_]\\w{0,199}");
    private static final Pattern SECRET =
        Pattern.compile(
            "(?i)(password|passwd|pwd|secret|token|api_?key)\\w*\\s*=|[:/][^/:@;?]+[:/][^/:@;?]+@");

    /** Refuses a URL with credentials. No message repeats a value, which might be one. */
    public Login {
      refuseIf((url == null) == (urlVariable == null), "give either url or url_env");
      if (url != null) {
        refuseIf(
            !url.startsWith("jdbc:") || url.length() > 2_000,
            "url is not a JDBC URL. Give one such as jdbc:postgresql://host/shop");
        refuseIf(
            holdsCredentials(url),
            "url holds credentials, which a model never stores. Name a variable of the environment with password_env, or one for the whole URL with url_env");
      }
      for (String variable : new @Nullable String[] {urlVariable, userVariable, passwordVariable}) {
        checkVariable(variable, "url_env, user_env and password_env");
      }
    }

    static boolean holdsCredentials(String url) {
      return SECRET.matcher(url.replace(":thin:@", ":")).find();
    }

    static void checkVariable(@Nullable String variable, String settings) {
      refuseIf(
          variable != null && !VARIABLE.matcher(variable).matches(),
          settings + " take the name of a variable, such as SHOP_PASSWORD");
    }

    /** A login at a URL that holds no password. */
    public static Login at(String url) {
      return new Login(url, null, null, null);
    }

    /** This login with the user and the password that two variables hold. */
    public Login as(@Nullable String userIn, @Nullable String passwordIn) {
      return new Login(url, urlVariable, userIn, passwordIn);
    }
  }

  /**
   * A column whose value rises with each new or changed row: a number, a date or a timestamp.
   *
   * @param window how far below the highest value a run looks for rows that committed late: a
   *     number, or a duration such as {@code 10m}
   * @param key the columns that, with the rising one, tell a row from all others; if empty, all do
   */
  public record Rising(String column, String window, List<String> key) {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,20}(\\.\\d{1,9})?");

    /** Refuses a window that is neither a number nor a duration. */
    public Rising {
      key = List.copyOf(key);
      refuseIf(column.isBlank(), "rising is empty. Name a column");
      if (!NUMBER.matcher(window).matches()) {
        window = Durations.spell(Durations.parse(window));
      }
    }

    /** The window if it is a number, else null. */
    public @Nullable BigDecimal steps() {
      return NUMBER.matcher(window).matches() ? new BigDecimal(window) : null;
    }

    /** The window if it is a duration, else null. */
    public @Nullable Duration time() {
      return steps() == null ? Durations.parse(window) : null;
    }
  }

  /** Refuses settings that do not go together. */
  public DatabaseOrigin {
    refuseIf((table == null) == (query == null), "give either table or query");
    refuseIf(
        table != null && (table.length() > 500 || !TABLE.matcher(table).matches()),
        "table is not the name of a table. Put a SELECT under query");
    query = query == null ? null : TransferDefinition.formula(query.replaceFirst("[;\\s]+$", ""));
  }

  /** All rows of a table. */
  public static DatabaseOrigin table(Login login, String table) {
    return new DatabaseOrigin(login, table, null, null);
  }

  /** All rows of a SELECT. */
  public static DatabaseOrigin query(Login login, String select) {
    return new DatabaseOrigin(login, null, select, null);
  }

  /** This origin, read by delta. See {@link Rising}. */
  public DatabaseOrigin rising(String column, String window, String... key) {
    return new DatabaseOrigin(login, table, query, new Rising(column, window, List.of(key)));
  }

  @Override
  public Map<String, String> settings() {
    SourceSettings all =
        new SourceSettings(Map.of())
            .put("url", login.url)
            .put("url_env", login.urlVariable)
            .put("user_env", login.userVariable)
            .put("password_env", login.passwordVariable)
            .put("table", table)
            .put("query", query);
    if (rising != null) {
      all.put("rising", rising.column).put("window", rising.window).putList("key", rising.key);
    }
    return all.left();
  }

  @Override
  public String describe() {
    return (table == null ? "a query" : "table " + table)
        + " at "
        + (login.url == null ? "$" + login.urlVariable : login.url);
  }

  static DatabaseOrigin take(SourceSettings settings) {
    Login login =
        new Login(
            settings.take("url"),
            settings.take("url_env"),
            settings.take("user_env"),
            settings.take("password_env"));
    String column = settings.take("rising");
    refuseIf(
        column == null && (settings.has("window") || settings.has("key")),
        "window and key go with rising. Name the column whose value rises");
    refuseIf(
        column != null && !settings.has("window"),
        "rising needs a window: how late a row may commit, such as 10m for a time or 1000 for a number. Say 0 if rows commit in order");
    return new DatabaseOrigin(
        login,
        settings.take("table"),
        settings.take("query"),
        column == null
            ? null
            : new Rising(
                column, String.valueOf(settings.take("window")), settings.takeList("key")));
  }
}
