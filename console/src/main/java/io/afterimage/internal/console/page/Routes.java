package io.afterimage.internal.console.page;

import static j2html.TagCreator.each;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.afterimage.internal.console.view.Frame;
import io.afterimage.internal.console.view.Moments;
import io.afterimage.internal.console.view.Screen;
import io.afterimage.server.Access;
import io.afterimage.server.Pages;
import io.afterimage.store.Storage;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import java.time.Clock;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Function;

/** Which address shows which page, and which one acts. Only a POST changes anything. */
public final class Routes {
  private static final int MOST_NOTICES = 1000;

  private final Storage warehouse;
  private final Frame frame;
  private final Moments moments;

  /** Kept here and not in the address, where anyone could make one up. */
  private final Cache<String, Outcome> notices =
      Caffeine.newBuilder()
          .maximumSize(MOST_NOTICES)
          .expireAfterWrite(Duration.ofMinutes(1))
          .build();

  /** The pages of a warehouse. */
  public Routes(Storage warehouse, Frame frame, Clock clock) {
    this.warehouse = warehouse;
    this.frame = frame;
    this.moments = new Moments(clock);
  }

  /** Adds them to a server. */
  public void mount(RoutesConfig routes) {
    routes.get("/", showing(OverviewPage::show));
    routes.get("/flow", showing(FlowPage::show));
    routes.get("/requests", showing(RequestPages::all));
    routes.post("/refresh", doing(Upkeep::refreshAll));

    routes.get("/objects", showing(ObjectsPage::show));
    routes.get("/objects/{object}", showing(ObjectPage::show));
    routes.get("/objects/{object}/definition", showing(ObjectPage::definition));
    routes.get("/objects/{object}/rows", showing(RowPages::rows));
    routes.get("/objects/{object}/history", showing(RowPages::history));
    routes.get("/objects/{object}/profile", showing(ProfilePage::show));
    routes.get("/objects/{object}/requests", showing(RequestPages::ofObject));
    routes.get("/objects/{object}/requests/{request}", showing(RequestPages::one));
    routes.get("/objects/{object}/requests/{request}/rollback", showing(RollbackPage::show));
    routes.post("/objects/{object}/requests/{request}/rollback", doing(RollbackPage::rollBack));
    routes.post("/objects/{object}/activate", doing(Upkeep::activate));
    routes.post("/objects/{object}/refresh", doing(Upkeep::refresh));
    routes.get("/sources/{source}", showing(SourcePage::show));
    routes.get("/transfers/{transfer}", showing(TransferPage::show));

    routes.get("/chains", showing(ChainPages::all));
    routes.get("/chains/{chain}", showing(ChainPages::one));
    routes.post("/chains/{chain}/start", doing(ChainPages::start));
    routes.get("/runs/{run}", showing(RunPage::show));

    routes.get("/quality", showing(QualityPage::show));
    routes.get("/errors", showing(ErrorPages::all));
    routes.get("/errors/{transfer}", showing(ErrorPages::stack));
    routes.post("/errors/{transfer}/retry", doing(ErrorPages::retry));
    routes.get("/errors/{transfer}/{record}", showing(HeldRecordPage::show));
    routes.post("/errors/{transfer}/{record}", doing(HeldRecordPage::correct));
    routes.post("/errors/{transfer}/{record}/discard", doing(HeldRecordPage::discard));

    routes.get("/query", showing(QueryPage::choose));
    routes.get("/query/{object}", showing(QueryPage::show));
    routes.get("/query/{object}/download", request -> QueryPage.download(visit(request)));
  }

  private Handler showing(Function<Visit, Screen> page) {
    return request -> {
      Visit visit = visit(request);
      Outcome outcome = notices.asMap().remove(visit.param(Visit.NOTICE));
      Frame.send(
          request,
          frame.around(
              page.apply(visit), Access.of(request), outcome == null ? each() : outcome.banner()));
    };
  }

  private Handler doing(Function<Visit, Outcome> action) {
    return request -> {
      Outcome outcome = action.apply(visit(request));
      String notice = UUID.randomUUID().toString();
      notices.put(notice, outcome);
      request.redirect(
          Pages.root(request) + outcome.next().with(Visit.NOTICE, notice), HttpStatus.SEE_OTHER);
    };
  }

  private Visit visit(Context request) {
    return new Visit(request, warehouse, moments);
  }
}
