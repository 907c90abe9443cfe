package io.afterimage.server;

import com.google.common.net.InetAddresses;
import io.afterimage.server.Rejection.Cause;
import io.javalin.http.Context;
import io.javalin.http.Header;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Keeps the pages of other sites, and of other ports of this host, from using the server. */
final class SameOrigin {
  private static final Map<String, String> POLICIES =
      Map.of(
          "Content-Security-Policy",
          "default-src 'self'; img-src 'self' data:; style-src-attr 'unsafe-inline';"
              + " object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
          "X-Frame-Options",
          "DENY",
          "X-Content-Type-Options",
          "nosniff",
          // Under no-referrer, browsers would withhold the origin of our own forms.
          "Referrer-Policy",
          "same-origin",
          "Cross-Origin-Opener-Policy",
          "same-origin",
          "Cross-Origin-Resource-Policy",
          "same-origin",
          "Cache-Control",
          "no-store");

  private final List<String> hostNames;

  SameOrigin(List<String> hostNames) {
    this.hostNames = hostNames;
  }

  void check(Context request) {
    POLICIES.forEach(request::header);
    String host = request.req().getServerName().toLowerCase(Locale.ROOT);
    if (!isOurs(host)) {
      throw Cause.UNKNOWN_HOST.because(
          "This server does not answer to that host name. Start it with --host-name to add one.");
    }
    if (isForeign(request)) {
      throw Cause.FOREIGN_ORIGIN.because("A page of another origin may not call this server.");
    }
  }

  /** A foreign site can point its own name at our address, but can take none of these. */
  private boolean isOurs(String host) {
    return host.equals("localhost")
        || host.endsWith(".localhost")
        || InetAddresses.isUriInetAddress(host)
        || hostNames.contains(host);
  }

  private static boolean isForeign(Context request) {
    String origin = request.header(Header.ORIGIN);
    if (origin != null) {
      String host = request.header(Header.HOST);
      return !origin.equalsIgnoreCase("http://" + host)
          && !origin.equalsIgnoreCase("https://" + host);
    }
    // Images and scripts are fetched with no origin. Only a link may lead here from elsewhere.
    String site = request.header("Sec-Fetch-Site");
    boolean isLink = Gate.isRead(request) && "document".equals(request.header("Sec-Fetch-Dest"));
    return ("cross-site".equals(site) || "same-site".equals(site)) && !isLink;
  }
}
