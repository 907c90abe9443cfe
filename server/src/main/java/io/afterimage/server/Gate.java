package io.afterimage.server;

import io.afterimage.server.Rejection.Cause;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import java.util.regex.Pattern;

/** Finds out who calls, and lets only a sufficient role reach a route. */
final class Gate {
  private static final String BEARER = "Bearer ";
  private static final Pattern API = Pattern.compile("/(api|metrics|health)(/.*)?");

  private final Tokens tokens;
  private final SignIn signIn;

  Gate(Tokens tokens, SignIn signIn) {
    this.tokens = tokens;
    this.signIn = signIn;
  }

  /** Whether a request is for programs, which get JSON and must show a token each time. */
  static boolean isApi(Context request) {
    return API.matcher(request.path()).matches();
  }

  static boolean isRead(Context request) {
    return request.method().equals(HandlerType.GET) || request.method().equals(HandlerType.HEAD);
  }

  void identify(Context request) {
    String shown = request.header(Header.AUTHORIZATION);
    if (shown != null && shown.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      tokens.roleOf(shown.substring(BEARER.length())).grantTo(request);
    } else if (!isApi(request)) {
      Access role = signIn.roleOf(request);
      if (role != Access.ANONYMOUS && !isRead(request) && request.header(Header.ORIGIN) == null) {
        throw Cause.FOREIGN_ORIGIN.because("A browser must name the origin of a change.");
      }
      role.grantTo(request);
    }
  }

  void admit(Context request) {
    Access role = Access.of(request);
    if (role.includes(needed(request))) {
      return;
    }
    if (role == Access.READER) {
      throw Cause.READ_ONLY.because("The read-only token cannot do this. Nothing was changed.");
    }
    if (isApi(request)) {
      request.header(Header.WWW_AUTHENTICATE, BEARER.strip());
      throw Cause.UNAUTHORIZED.because(
          "Send one of the server's tokens, as 'Authorization: Bearer TOKEN'.");
    }
    SignIn.demand(request, isRead(request));
    request.skipRemainingHandlers();
  }

  private static Access needed(Context request) {
    for (Access role : Access.values()) {
      if (request.routeRoles().contains(role)) {
        return role;
      }
    }
    if (!isRead(request)) {
      return Access.OPERATOR;
    }
    boolean isAsset = request.path().startsWith(Pages.ASSETS) && !request.path().contains("..");
    return isAsset ? Access.ANONYMOUS : Access.READER;
  }
}
