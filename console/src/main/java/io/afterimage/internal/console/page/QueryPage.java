package io.afterimage.internal.console.page;

import static j2html.TagCreator.button;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.text;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.export.ResultFile;
import io.afterimage.internal.console.flow.FlowGraph;
import io.afterimage.internal.console.view.Grid;
import io.afterimage.internal.console.view.Screen;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Url;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.javalin.http.Header;
import j2html.tags.DomContent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Sums as a pivot table and a chart, and as a file. */
final class QueryPage {
  private static final Map<String, String> FILE_TYPES =
      Map.of(
          "csv",
          "text/csv; charset=utf-8",
          "xlsx",
          "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet");

  private QueryPage() {}

  static Screen choose(Visit visit) {
    List<StoreDefinition> all = visit.warehouse().model().stores();
    String lead = "Sum a cube or a store in a pivot table, chart it, and download it.";
    if (all.isEmpty()) {
      return Screen.of(Site.QUERY, lead, OverviewPage.nothingYet("Nothing to query yet"));
    }
    Grid<StoreDefinition> grid =
        new Grid<StoreDefinition>()
            .and("Name", store -> Ui.to(Site.QUERY.url().slash(store.name()), store.name()))
            .words("Kind", store -> Wording.capital(FlowGraph.kindOf(store)))
            .prose("Label", StoreDefinition::label)
            .prose(
                "Figures",
                store -> Wording.cut(String.join(", ", PivotQuestion.figuresOf(store)), 200));
    List<StoreDefinition> cubesFirst =
        ObjectsPage.matching(visit, all)
            .sorted(
                Comparator.comparing((StoreDefinition store) -> store.type() != StoreType.CUBE)
                    .thenComparing(store -> store.masterData() != null))
            .toList();
    return Screen.of(
        Site.QUERY,
        lead,
        Ui.card(
            "Choose what to sum",
            ObjectsPage.finder(visit, Site.QUERY),
            Paged.of(visit, cubesFirst).in(grid, ObjectsPage.noMatch())));
  }

  static Screen show(Visit visit) {
    Subject subject = Subject.of(visit);
    PivotQuestion question = PivotQuestion.of(visit, subject.definition());
    String by = question.levels().isEmpty() ? "" : " by " + String.join(", ", question.levels());
    return Screen.in(
            Site.QUERY,
            subject.name(),
            text(question.figure() + by),
            Ui.box(Ui.padded(form(subject, question))),
            visit.unlessRefused("The query was refused", () -> result(subject, question)))
        .offering(Ui.buttonTo(Site.object(subject.name()), "About " + subject.name()));
  }

  /**
   * The whole result, a line for each cell. It is written in full first, so that no failure can cut
   * it short unseen.
   */
  static void download(Visit visit) throws IOException {
    PivotQuestion question = PivotQuestion.of(visit, Subject.of(visit).definition());
    String format = visit.param("format");
    String type = FILE_TYPES.get(format);
    if (type == null) {
      throw new RefusedException(ErrorCode.NOT_FOUND, "A download's format is csv or xlsx.");
    }
    Path folder = Files.createTempDirectory("afterimage-download");
    Path file = folder.resolve("result." + format);
    try {
      ResultFile result = ResultFile.at(file);
      (format.equals("csv") ? result.forSpreadsheet() : result)
          .writeRows(question.by(visit.warehouse(), question.levels()));
      visit
          .request()
          .contentType(type)
          .header(
              Header.CONTENT_DISPOSITION,
              "attachment; filename=\"" + question.object() + "." + format + "\"");
      Files.copy(file, visit.request().outputStream());
    } finally {
      Files.deleteIfExists(file);
      Files.delete(folder);
    }
  }

  private static DomContent form(Subject subject, PivotQuestion question) {
    StoreDefinition object = subject.definition();
    List<String> levels =
        Stream.of(
                List.of(""),
                PivotQuestion.levelsOf(subject.visit().warehouse(), object),
                question.levels())
            .flatMap(List::stream)
            .distinct()
            .toList();
    return Ui.search(
        Site.QUERY.url().slash(object.name()),
        Ui.field("Figure", Ui.choice("figure", PivotQuestion.figuresOf(object), question.figure())),
        Ui.field(
            "Rows", Ui.choice("rows", levels, question.down().stream().findFirst().orElse(""))),
        Ui.field(
            "Then by",
            Ui.choice("rows", levels, question.down().stream().skip(1).findFirst().orElse(""))),
        Ui.field("Columns", Ui.choice("columns", levels, question.across())),
        RowPages.whereField(subject),
        iff(
            object.fields().stream().anyMatch(field -> field.unit() != null),
            Ui.field("Convert to", Ui.textInput("unit", question.unit(), "as stored"))),
        button("Run").withClass("primary"));
  }

  private static DomContent result(Subject subject, PivotQuestion question) {
    Visit visit = subject.visit();
    Pivot pivot = new Pivot(visit.warehouse(), question);
    if (pivot.isEmpty()) {
      return Ui.box(RowPages.noRows(subject));
    }
    Url download =
        new Url(
            Site.QUERY.url().slash(subject.name()).slash("download").path(), visit.here().query());
    return each(
        iff(
            pivot.isCut(),
            Ui.banner(
                Tone.IDLE,
                "Only the first rows and columns are shown",
                "The totals cover everything, and so does a download.")),
        question.levels().isEmpty() ? each() : pivot.charts(),
        Ui.card(
            "Pivot table",
            each(
                Ui.buttonTo(download.with("format", "csv"), "Download CSV"),
                Ui.buttonTo(download.with("format", "xlsx"), "Download workbook")),
            pivot.table()));
  }
}
