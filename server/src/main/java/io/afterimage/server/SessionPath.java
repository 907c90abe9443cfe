package io.afterimage.server;

import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The start of every address in a browser's session, which nobody can guess. A browser sends a
 * host's cookies to all its ports, but only under the cookie's path; so another server on this host
 * never gets ours. Routes see the address without it.
 */
final class SessionPath {
  private static final String START = "/s/";
  private static final int DIGITS = 24;
  private static final Pattern ADDRESS =
      Pattern.compile("(" + START + "[0-9a-f]{" + DIGITS + "})(/.*)");

  private SessionPath() {}

  static String random() {
    return START + Tokens.secret().substring(0, DIGITS);
  }

  /** What a request's address began with; empty if it had no such start. */
  static String of(Context request) {
    return Objects.requireNonNullElse(request.attribute(SessionPath.class.getName()), "");
  }

  static void mount(JavalinConfig config) {
    config.jetty.modifyServletContextHandler(
        handler ->
            handler.addFilter(SessionPath::takeOff, "/*", EnumSet.of(DispatcherType.REQUEST)));
  }

  private static void takeOff(ServletRequest request, ServletResponse response, FilterChain next)
      throws IOException, ServletException {
    HttpServletRequest http = (HttpServletRequest) request;
    Matcher address = ADDRESS.matcher(http.getRequestURI());
    if (address.matches()) {
      http.setAttribute(SessionPath.class.getName(), address.group(1));
      http =
          new HttpServletRequestWrapper(http) {
            @Override
            public String getRequestURI() {
              return address.group(2);
            }
          };
    }
    next.doFilter(http, response);
  }
}
