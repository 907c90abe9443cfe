package io.afterimage.internal.sql;

import java.util.Set;
import java.util.regex.Pattern;

/** The words that a statement may use. Any other word is a name. */
final class Vocabulary {
  /** Words that are never names unless they are quoted or follow a dot. */
  static final Set<String> KEYWORDS =
      words(
          """
          all and as asc between by case cross desc distinct else end except exists false from full
          group having ilike in inner intersect is join left like limit natural not null offset on
          or order outer over recursive right select then true union using when where with
          """);

  /** Words that are functions, or work like them, before a bracket. */
  static final Set<String> FUNCTIONS =
      words(
          """
          avg bool_and bool_or corr count covar_pop covar_samp max median min percentile_cont
          percentile_disc stddev_pop stddev_samp sum var_pop var_samp
          cume_dist dense_rank first_value lag last_value lead nth_value ntile percent_rank rank
          row_number
          abs ceil ceiling exp floor ln log10 mod power round sign sqrt
          char_length concat left length lower lpad ltrim position replace right rpad rtrim substr
          substring trim upper
          day extract month quarter year
          cast coalesce greatest least nullif
          any cube filter grouping rollup values
          """);

  /** Words that are keywords only in this company, so that a field may be called first or rows. */
  static final Pattern PHRASE =
      Pattern.compile(
          """
          (?ix) (?: nulls \\s+ (?:first|last) | partition \\s+ by | within \\s+ group
          | grouping \\s+ sets | escape (?=\\s*') | window (?=\\s+ \\w+ \\s+ as \\s* \\()
          | (?:rows|range) (?=\\s+ (?:between\\s+)? (?:unbounded|current|\\d+ \\s+ (?:prec|foll)))
          | (?:unbounded|\\d{1,9}) \\s+ (?:preceding|following) | current \\s+ row
          | (?:rows?\\s+)? fetch \\s+ (?:first|next) \\s+ \\d{1,18} \\s+ rows? \\s+ only
          | interval \\s+ '\\d{1,9}' \\s+ (?:year|month|day|hour|minute|second)
          | extract \\s* \\( \\s* (?:year|quarter|month|day|hour|minute) \\s+ from ) \\b
          """);

  /** What a cast may name. */
  static final Pattern TYPE =
      Pattern.compile(
          "(?i)\\s*((?:text|varchar|integer|int|bigint|double(?:\\s+precision)?|boolean|date|timestamp)\\b(?!\\s*\\()"
              + "|(?:decimal|numeric)\\s*\\(\\s*\\d{1,2}\\s*(?:,\\s*\\d{1,2}\\s*)?\\))");

  /** Clauses of other dialects. Their first word would else pass for an alias. */
  static final Pattern FOREIGN =
      Pattern.compile(
          """
          (?ix) (?: into | for | lateral | qualify | tablesample | minus (?=\\s+select)
          | distinct \\s+ on | (?:asof|semi|anti|positional) (?=\\s+ (?:\\w+\\s+)? join) ) \\b
          """);

  private Vocabulary() {}

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }
}
