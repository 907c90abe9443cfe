package io.afterimage.internal.console.view;

import static j2html.TagCreator.each;
import static j2html.TagCreator.text;

import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one page shows within the frame.
 *
 * @param trail the links from the section down to the page above this one
 * @param lead what stands under the title
 */
public record Screen(
    @Nullable Site section,
    List<DomContent> trail,
    String title,
    DomContent lead,
    DomContent actions,
    DomContent content) {
  /** A section's first page. */
  public static Screen of(Site section, String lead, DomContent... content) {
    return new Screen(section, List.of(), section.title, text(lead), each(), each(content));
  }

  /** A page further down in a section. */
  public static Screen in(Site section, String title, DomContent lead, DomContent... content) {
    return new Screen(
        section, List.of(Ui.to(section.url(), section.title)), title, lead, each(), each(content));
  }

  /** This page, one level further down. */
  public Screen under(Url url, String name) {
    List<DomContent> longer = new ArrayList<>(trail);
    longer.add(Ui.to(url, name));
    return new Screen(section, longer, title, lead, actions, content);
  }

  /** This page with more buttons beside its title. */
  public Screen offering(DomContent... buttons) {
    return new Screen(section, trail, title, lead, each(actions, each(buttons)), content);
  }
}
