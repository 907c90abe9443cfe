package io.afterimage.internal.console.view;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;

/** The console's sections, and the addresses within them. */
public enum Site {
  OVERVIEW("Overview", "/", "M2 2h5v7H2zM9 2h5v4H9zM9 8h5v6H9zM2 11h5v3H2z"),
  FLOW(
      "Data flow", "/flow", "M1.5 6h4v4h-4zM10.5 2h4v4h-4zM10.5 10h4v4h-4zM5.5 8H8M10.5 4H8v8h2.5"),
  CHAINS("Chains", "/chains", "M2 3.5h6M5 8h6M8 12.5h6"),
  ERRORS("Error stack", "/errors", "M8 2l6.5 11.5h-13zM8 6.5v3.2M8 11.6v.1"),
  QUALITY(
      "Quality",
      "/quality",
      "M8 1.5l5.5 2v4.2c0 3.2-2.3 5.5-5.5 6.8-3.2-1.3-5.5-3.6-5.5-6.8V3.5zM5.5 8l1.8 1.8L10.5 6.3"),
  OBJECTS(
      "Objects",
      "/objects",
      "M2.5 4a5.5 2.2 0 1 0 11 0a5.5 2.2 0 1 0-11 0v8a5.5 2.2 0 0 0 11 0V4M2.5 8a5.5 2.2 0 0 0 11 0"),
  REQUESTS(
      "Requests", "/requests", "M1.8 8a6.2 6.2 0 1 0 12.4 0a6.2 6.2 0 1 0-12.4 0M8 4.5V8l2.5 1.5"),
  QUERY("Query", "/query", "M2 2v12h12M5.5 11V8M9 11V4.5M12.5 11V6.5");

  final String title;
  final String icon;
  private final String path;

  Site(String title, String path, String icon) {
    this.title = title;
    this.path = path;
    this.icon = icon;
  }

  /** The section's first page. */
  public Url url() {
    return Url.of(path);
  }

  /** A store's or a cube's page. */
  public static Url object(String name) {
    return OBJECTS.url().slash(name);
  }

  /** The page of one of an object's requests. */
  public static Url request(String object, long id) {
    return object(object).slash("requests").slash(id);
  }

  /** A transfer's rules and checks. */
  public static Url transfer(String name) {
    return Url.of("/transfers").slash(name);
  }

  /** A transfer's error stack. */
  public static Url errors(String transfer) {
    return ERRORS.url().slash(transfer);
  }

  /** A chain's steps and runs. */
  public static Url chain(String name) {
    return CHAINS.url().slash(name);
  }

  /** One run of a chain. */
  public static Url run(long id) {
    return Url.of("/runs").slash(id);
  }

  /** The refusal of an address that names what is not there. */
  public static RefusedException notFound(String what) {
    return new RefusedException(
        ErrorCode.NOT_FOUND, "There is no " + what + ". It may have been renamed or dropped.");
  }

  /** The data flow, with one node's lineage and impact picked out. */
  public static Url flow(String focus) {
    return FLOW.url().with("focus", focus);
  }
}
