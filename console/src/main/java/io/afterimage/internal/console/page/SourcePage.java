package io.afterimage.internal.console.page;

import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.text;

import com.google.common.collect.Lists;
import io.afterimage.internal.console.flow.FlowGraph;
import io.afterimage.internal.console.flow.Health;
import io.afterimage.internal.console.flow.Verdict;
import io.afterimage.internal.console.view.Grid;
import io.afterimage.internal.console.view.Screen;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.FolderOrigin;
import io.afterimage.model.Names;
import io.afterimage.model.SourceDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.store.SourceFile;
import j2html.tags.DomContent;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What a source reads, and what depends on it. */
final class SourcePage {
  private SourcePage() {}

  static Screen show(Visit visit) {
    Health health = new Health(visit.warehouse());
    String name = Names.fold(visit.path("source"));
    SourceDefinition source =
        health.source(name).orElseThrow(() -> Site.notFound("source " + name));
    return Screen.in(
            Site.FLOW,
            name,
            text(Wording.capital(FlowGraph.kindOf(source)) + " · " + source.delta()),
            Upkeep.arrears(visit, health, name),
            Ui.card("Reads", Ui.listing(source.origin().describe())),
            source.origin() instanceof FolderOrigin
                ? visit.unlessRefused("Its files cannot be listed", () -> files(visit, name))
                : each(),
            iff(
                !source.fields().isEmpty(),
                Ui.card(
                    "Fields", Documentation.fields(StoreType.WRITE_OPTIMIZED).of(source.fields()))),
            Ui.card("Impact", FlowPage.impact(health, name)))
        .offering(Ui.buttonTo(Site.flow(name), "Lineage"));
  }

  private static DomContent files(Visit visit, String source) {
    List<SourceFile> urgentThenNewest =
        Lists.reverse(visit.warehouse().files(source)).stream()
            .sorted(Comparator.comparing(file -> !Verdict.of(file.state()).isUnsettled()))
            .toList();
    Grid<SourceFile> grid =
        new Grid<SourceFile>()
            .and("File", file -> Ui.value(file.name(), false))
            .and("State", file -> Verdict.of(file.state()).badge())
            .and("Transfer", file -> Ui.to(Site.transfer(file.transfer()), file.transfer()))
            .and("Load", file -> iff(Optional.ofNullable(file.load()), RequestViews::link))
            .and(
                "Modified",
                file ->
                    Optional.ofNullable(file.modified())
                        .map(visit.moments()::at)
                        .orElse(Ui.quiet("no longer in the folder")));
    return Ui.card(
        "Files",
        Paged.of(visit, urgentThenNewest)
            .in(grid, Ui.empty("No files", "No transfer has found a file that fits the pattern.")));
  }
}
