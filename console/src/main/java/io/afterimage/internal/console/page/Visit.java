package io.afterimage.internal.console.page;

import static j2html.TagCreator.button;
import static j2html.TagCreator.form;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.console.view.Moments;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Url;
import io.afterimage.server.Access;
import io.afterimage.server.Problem;
import io.afterimage.store.Storage;
import io.javalin.http.Context;
import j2html.tags.DomContent;
import j2html.tags.specialized.ButtonTag;
import j2html.tags.specialized.FormTag;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** One request for a page or an action. */
record Visit(Context request, Storage warehouse, Moments moments) {
  /** The parameter that names the outcome of an action, to be shown once. */
  static final String NOTICE = "notice";

  private static final int RELOAD_SECONDS = 2;

  String path(String name) {
    return request.pathParam(name);
  }

  long pathNumber(String name) {
    return parsed(name, path(name));
  }

  /** A parameter of the address; empty if it is absent. */
  String param(String name) {
    return Objects.requireNonNullElse(request.queryParam(name), "").strip();
  }

  List<String> params(String name) {
    return request.queryParams(name);
  }

  long number(String name, long otherwise) {
    return param(name).isEmpty() ? otherwise : parsed(name, param(name));
  }

  /** Whether the address or the form has this parameter. */
  boolean says(String name) {
    return request.queryParam(name) != null || request.formParam(name) != null;
  }

  /** This page's address. */
  Url here() {
    return new Url(
        request.path(),
        request.queryParamMap().entrySet().stream()
            .filter(param -> !param.getKey().equals(NOTICE))
            .flatMap(
                param -> param.getValue().stream().map(value -> Map.entry(param.getKey(), value)))
            .toList());
  }

  /** Has the browser fetch the page again shortly, since what it shows is still running. */
  void reloadSoon() {
    request.header("Refresh", Integer.toString(RELOAD_SECONDS));
  }

  boolean mayAct() {
    return Access.of(request) == Access.OPERATOR;
  }

  /** A form of one button that changes something. */
  FormTag action(Url url, String label, String css) {
    return form(submit(label, css)).withMethod("post").withAction(url.toString());
  }

  /** A button that changes something. A reader sees it, and cannot press it. */
  ButtonTag submit(String label, String css) {
    boolean reads = !mayAct();
    return button(label)
        .withCondClass(!css.isEmpty(), css)
        .withCondDisabled(reads)
        .withCondTitle(reads, "The read-only token cannot do this");
  }

  /** The content, or in its place why the library refused it, so that the form around it stays. */
  DomContent unlessRefused(String title, Supplier<DomContent> content) {
    try {
      return content.get();
    } catch (RefusedException refusal) {
      request.status(Problem.of(refusal).status());
      return Ui.banner(Tone.BAD, title, String.valueOf(refusal.getMessage()));
    }
  }

  private static long parsed(String name, String digits) {
    if (!digits.matches("\\d{1,18}")) {
      throw new RefusedException(
          ErrorCode.NOT_FOUND, "In this address, " + name + " must be a whole number.");
    }
    return Long.parseLong(digits);
  }
}
