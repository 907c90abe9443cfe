package io.afterimage.server;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.javalin.http.SameSite;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Browser sessions. Each is known by its {@link SessionPath} and its cookie together, so neither an
 * address that is passed on nor a cookie is enough. The API takes no session.
 */
final class SignIn {
  private static final Duration SESSION_LIFE = Duration.ofHours(12);
  private static final Duration LINK_LIFE = Duration.ofMinutes(10);
  private static final int MOST_SESSIONS = 1000;
  private static final String COOKIE = "afterimage-session";

  /** To a browser, two slashes or a backslash would begin the name of another site. */
  private static final Pattern OWN_PATH = Pattern.compile("/(?!/)[\\p{Graph}&&[^\\\\]]*");

  private final Cache<String, Access> sessions = expiring(SESSION_LIFE);
  private final Cache<String, Access> links = expiring(LINK_LIFE);
  private final Tokens tokens;
  private final Pages pages;

  SignIn(Tokens tokens, Pages pages) {
    this.tokens = tokens;
    this.pages = pages;
  }

  void mount(RoutesConfig routes) {
    routes.get(Pages.SIGN_IN, this::showOrFollowLink, Access.ANONYMOUS);
    routes.post(Pages.SIGN_IN, this::takeToken, Access.ANONYMOUS);
    routes.post(Pages.SIGN_OUT, this::signOut, Access.ANONYMOUS);
  }

  /** A path that signs one browser in, once. */
  String link(Access role) {
    String code = Tokens.secret();
    links.put(code, role);
    return Pages.SIGN_IN + "?code=" + code;
  }

  Access roleOf(Context request) {
    return Objects.requireNonNullElse(sessions.getIfPresent(session(request)), Access.ANONYMOUS);
  }

  /** Sends a browser to the form, and from there back to the page that it asked for. */
  static void demand(Context request, boolean comeBack) {
    String query = request.queryString();
    String next = comeBack ? request.path() + (query == null ? "" : "?" + query) : "/";
    request.redirect(
        Pages.SIGN_IN + "?next=" + URLEncoder.encode(next, StandardCharsets.UTF_8),
        HttpStatus.SEE_OTHER);
  }

  private void showOrFollowLink(Context request) {
    String code = request.queryParam("code");
    String next = ownPath(request.queryParam("next"));
    if (code == null) {
      pages.signIn(request, next, false);
    } else {
      admit(
          request, Objects.requireNonNullElse(links.asMap().remove(code), Access.ANONYMOUS), next);
    }
  }

  private void takeToken(Context request) {
    Access role = tokens.roleOf(Objects.requireNonNullElse(request.formParam("token"), ""));
    admit(request, role, ownPath(request.formParam("next")));
  }

  private void admit(Context request, Access role, String next) {
    if (role == Access.ANONYMOUS) {
      pages.signIn(request.status(HttpStatus.UNAUTHORIZED), next, true);
      return;
    }
    sessions.invalidate(session(request));
    String path = SessionPath.random();
    String id = Tokens.secret();
    sessions.put(session(path, id), role);
    setCookie(request, path, id, SESSION_LIFE);
    request.redirect(path + next, HttpStatus.SEE_OTHER);
  }

  private void signOut(Context request) {
    sessions.invalidate(session(request));
    setCookie(request, SessionPath.of(request), "", Duration.ZERO);
    request.redirect(Pages.SIGN_IN, HttpStatus.SEE_OTHER);
  }

  private static void setCookie(Context request, String path, String value, Duration life) {
    boolean behindTls = String.valueOf(request.header(Header.ORIGIN)).startsWith("https:");
    int seconds = (int) life.toSeconds();
    request.cookie(
        new Cookie(COOKIE, value, path + "/", seconds, behindTls, true, null, SameSite.STRICT));
  }

  private static String session(Context request) {
    return session(SessionPath.of(request), Objects.requireNonNullElse(request.cookie(COOKIE), ""));
  }

  private static String session(String path, String id) {
    return path + " " + id;
  }

  private static String ownPath(@Nullable String path) {
    return path != null && OWN_PATH.matcher(path).matches() ? path : "/";
  }

  private static Cache<String, Access> expiring(Duration life) {
    return Caffeine.newBuilder().expireAfterWrite(life).maximumSize(MOST_SESSIONS).build();
  }
}
