package io.afterimage.internal.console.page;

import static j2html.TagCreator.button;
import static j2html.TagCreator.code;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;

import io.afterimage.export.Cells;
import io.afterimage.internal.console.view.Screen;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.store.Profile;
import io.afterimage.store.RowQuery;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the values of an object look like. */
final class ProfilePage {
  /** A profile reads every row, so a large object is read whole only when that is asked for. */
  private static final long FIRST_ROWS = 50_000;

  private static final int SHARES = 5;

  private ProfilePage() {}

  static Screen show(Visit visit) {
    Subject subject = Subject.of(visit);
    return subject.tab(
        "Profile",
        Ui.search(subject.url("profile"), RowPages.whereField(subject), button("Profile")),
        RowPages.reading(subject, () -> profile(subject)));
  }

  private static DomContent profile(Subject subject) {
    Visit visit = subject.visit();
    RowQuery rows = RowPages.chosen(subject);
    long all = rows.count();
    if (all == 0) {
      return Ui.box(RowPages.noRows(subject));
    }
    Profile profile =
        visit
            .warehouse()
            .profile(visit.says("all") || all <= FIRST_ROWS ? rows : rows.limit(FIRST_ROWS));
    String keys =
        profile.keys().stream()
            .limit(SHARES)
            .map(key -> String.join(" + ", key))
            .collect(Collectors.joining("; "));
    return each(
        iff(
            profile.rows() < all,
            Ui.banner(
                Tone.IDLE,
                "These are the first "
                    + Wording.number(profile.rows())
                    + " of "
                    + Wording.count(all, "row"),
                "They are no random sample. A profile of all rows reads them all, which takes a while.",
                Ui.buttonTo(visit.here().with("all", true), "Profile all rows"))),
        p(Wording.count(profile.rows(), "row")
                + (keys.isEmpty()
                    ? ", in which no key was found."
                    : ". Unique in them: " + keys + "."))
            .withClass("quiet"),
        div(each(profile.columns(), column -> column(column, profile.rows())))
            .withClass("beside fill"));
  }

  private static DomContent column(Profile.Column column, long rows) {
    return Ui.card(
        column.name(),
        code(column.type().toString()),
        Ui.padded(
            p(
                strong(Wording.percent(rows - column.empty(), rows)),
                Ui.quiet(" filled · "),
                strong(Wording.number(column.distinct())),
                Ui.quiet(" distinct")),
            iff(
                column.min() != null,
                p(Ui.quiet("from "), bound(column.min()), Ui.quiet(" to "), bound(column.max()))),
            shares(
                "Most frequent",
                column.frequent().stream()
                    .filter(share -> share.rows() * 100 >= rows)
                    .limit(SHARES)
                    .toList(),
                rows),
            column.type().isText()
                ? shares("Patterns", column.patterns().stream().limit(SHARES).toList(), rows)
                : shares("Distribution", column.histogram(), rows)));
  }

  private static DomContent bound(@Nullable Object value) {
    return text(Wording.cut(Objects.toString(Cells.text(value), ""), 32));
  }

  private static DomContent shares(String title, List<Profile.Share> shares, long rows) {
    long most = shares.stream().mapToLong(Profile.Share::rows).max().orElse(0);
    return shares.isEmpty()
        ? each()
        : div(
                h3(title),
                each(
                    shares,
                    share ->
                        each(
                            Ui.value(share.label(), false),
                            Ui.meter(share.rows(), most, Tone.BUSY),
                            span(Wording.percent(share.rows(), rows))
                                .withClass("number quiet")
                                .withTitle(Wording.count(share.rows(), "row")))))
            .withClass("shares");
  }
}
