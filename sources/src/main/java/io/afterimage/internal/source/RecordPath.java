package io.afterimage.internal.source;

import io.afterimage.error.RefusedException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds the records of a nested file. Where two paths could be meant, it does not guess. */
final class RecordPath {
  private final InputFile file;
  private final Outline root;
  private final List<Outline> all;
  private final List<Outline> candidates;

  /** Objects count only as roots and in lists, whereas any element with parts may be a record. */
  RecordPath(InputFile file, Outline top, boolean elements) {
    this.file = file;
    this.all = top.descendants();
    this.root = all.get(0);
    this.candidates =
        all.stream()
            .filter(part -> part.isOpened() && !part.children().isEmpty())
            .filter(part -> elements || part.isRoot() || part.isItem())
            .toList();
  }

  /** Whether the path that the user named passes through this part. */
  static boolean leadsThrough(String named, Outline part) {
    return ("/" + plain(named) + "/").contains("/" + plain(part.name()) + "/");
  }

  /** The records at a path, or at the one path that ends so. Empty if there are none. */
  Optional<Outline> named(String named) {
    String path = plain(named);
    List<Outline> found = all.stream().filter(part -> plain(part.path()).equals(path)).toList();
    if (found.isEmpty()) {
      found =
          all.stream()
              .filter(part -> !part.isItem() && plain(part.path()).endsWith("/" + path))
              .toList();
      if (found.size() > 1) {
        throw unclear(found);
      }
    }
    if (!found.isEmpty()) {
      return items(found.get(0));
    }
    if (holdsNothing() || endsInEmptyElement(path)) {
      return Optional.empty();
    }
    throw file.refusal(
        "there is nothing at " + Misfit.quoted(named),
        "Name one of these with --records: " + listed(candidates));
  }

  /** The records that have the most known headings, or else those that the shape suggests. */
  Optional<Outline> found(Wanted wanted) {
    if (root.isRepeated() || root.isList()) {
      return items(root);
    }
    Map<Outline, Long> scores =
        candidates.stream().collect(Collectors.toMap(part -> part, part -> score(part, wanted)));
    Comparator<Outline> byScore = Comparator.comparing(part -> scores.getOrDefault(part, 0L));
    Optional<Outline> best =
        candidates.stream()
            .filter(part -> wanted.isChoosy() && scores.getOrDefault(part, 0L) > 0)
            .reduce((one, next) -> byScore.compare(next, one) > 0 ? next : one);
    if (best.isEmpty()) {
      Optional<Outline> shaped = byShape();
      if (shaped.isEmpty() && wanted.isChoosy()) {
        refuseLoneObject(wanted);
      }
      return shaped;
    }
    List<Outline> close =
        candidates.stream().filter(part -> rivals(part, best.orElseThrow(), scores)).toList();
    if (close.size() > 1) {
      throw unclear(close);
    }
    return best;
  }

  /** Beside an empty list, an object with known headings may be what was sent. */
  private void refuseLoneObject(Wanted wanted) {
    if (all.stream().anyMatch(part -> score(part, wanted) > 0)) {
      throw unclear(all.stream().filter(part -> part.isList() || score(part, wanted) > 0).toList());
    }
  }

  private static long score(Outline part, Wanted wanted) {
    return part.children().isEmpty() ? 0 : wanted.count(List.copyOf(part.columns().values()));
  }

  /** Whether taking the best alone could pass over records, or over fields of them. */
  private static boolean rivals(Outline part, Outline best, Map<Outline, Long> scores) {
    long score = scores.getOrDefault(part, 0L);
    long highest = scores.getOrDefault(best, 0L);
    if (part.isBelow(best)) {
      return score == highest && !best.isRepeated();
    }
    if (best.isBelow(part)) {
      return score == highest || (score > 0 && (part.isRepeated() || !best.isRepeated()));
    }
    return score * 2 > highest
        || (score > 0 && (part.isRepeated() || (best.isRepeated() && isLike(part, best, score))));
  }

  /** Whether a part beside the records has nothing but known headings, as one more record would. */
  private static boolean isLike(Outline part, Outline best, long score) {
    return part.parent().number() == best.parent().number() && score == part.columns().size();
  }

  private Optional<Outline> byShape() {
    List<Outline> repeated = candidates.stream().filter(Outline::isRepeated).toList();
    List<Outline> outermost =
        repeated.stream().filter(part -> repeated.stream().noneMatch(part::isBelow)).toList();
    if (outermost.size() > 1) {
      throw unclear(outermost);
    }
    if (outermost.size() == 1) {
      return Optional.of(outermost.get(0));
    }
    List<Outline> lists = all.stream().filter(Outline::isList).toList();
    if (holdsNothing() || (lists.size() == 1 && lists.get(0).children().isEmpty())) {
      return Optional.empty();
    }
    Outline record = root;
    for (Outline part : candidates) {
      // An element around one record alone is a wrapper.
      if (part.isBelow(record)
          && record.children().stream().filter(Outline::isOpened).count() == 1) {
        record = part;
      }
    }
    return Optional.of(record);
  }

  /** Whether no element inside an XML root has a value, as in an export of no records. */
  private boolean holdsNothing() {
    return !root.name().isEmpty()
        && !root.isValued()
        && root.children().stream()
            .filter(Outline::isOpened)
            .allMatch(
                part ->
                    !part.isValued() && part.descendants().stream().noneMatch(Outline::isValued));
  }

  /** Whether the element that would hold the records is there, and has nothing in it. */
  private boolean endsInEmptyElement(String path) {
    String around = "/" + path.replaceFirst("/?[^/]*$", "");
    return !root.name().isEmpty()
        && all.stream()
            .filter(part -> ("/" + plain(part.path())).endsWith(around))
            .anyMatch(part -> !part.isValued() && part.children().isEmpty());
  }

  private static Optional<Outline> items(Outline part) {
    return part.isList() && !part.isOpened()
        ? Optional.ofNullable(part.child(Tree.ITEM))
        : Optional.of(part);
  }

  private RefusedException unclear(List<Outline> parts) {
    return file.refusal(
        "records could stand at each of " + listed(parts), "Name their path with --records");
  }

  private static String listed(List<Outline> parts) {
    return Columns.listed(
        parts.stream()
            .map(part -> Misfit.quoted(part.path().isEmpty() ? "/" : part.path()))
            .toList());
  }

  /** Takes $.data.orders and /data/orders alike. */
  private static String plain(String path) {
    return path.replace('.', '/').replaceAll("^\\$?/+|^\\$$|/+$", "");
  }
}
