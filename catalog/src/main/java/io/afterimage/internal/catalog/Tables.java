package io.afterimage.internal.catalog;

import io.afterimage.model.Names;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;

/** The catalog's tables. Their names are unquoted, as in the change sets. */
public final class Tables {
  static final Table<?> FORMAT = table("afterimage_format");
  static final Table<?> MODEL = table("afterimage_model");
  static final Table<?> COMPACTION = table("afterimage_compaction");
  static final Table<?> OBJECT = table("afterimage_object");
  static final Table<?> DEFINITION = table("afterimage_definition");
  static final Table<?> FIELD = table("afterimage_field");
  static final Table<?> OPEN_LOAD = table("afterimage_open_load");
  static final Table<?> REQUEST = table("afterimage_request");
  static final Table<?> FILE = table("afterimage_file");
  static final Table<?> REVISION = table("afterimage_revision");
  static final Table<?> SUBSCRIBER = table("afterimage_subscriber");
  static final Table<?> SOURCE = table("afterimage_source");
  static final Table<?> SOURCE_SETTING = table("afterimage_source_setting");
  static final Table<?> READING = table("afterimage_reading");
  static final Table<?> SEEN_ROW = table("afterimage_seen_row");
  static final Table<?> TRANSFER = table("afterimage_transfer");
  static final Table<?> RULE = table("afterimage_rule");
  static final Table<?> HELD = table("afterimage_held");
  static final Table<?> HELD_CELL = table("afterimage_held_cell");
  static final Table<?> PASS_RATE = table("afterimage_pass_rate");
  static final Table<?> TRANSFER_POSITION = table("afterimage_transfer_position");
  static final Table<?> MATCH_MEMBER = table("afterimage_match_member");

  static final String REQUEST_IDS = "afterimage_request_id";
  static final String POSITIONS = "afterimage_position";

  static final Field<Long> ID = number("id");
  static final Field<Long> OBJECT_ID = number("object_id");
  static final Field<Long> REQUEST_ID = number("request_id");
  static final Field<Long> TRANSFER_ID = number("transfer_id");
  static final Field<Long> SOURCE_ID = number("source_id");
  static final Field<Long> POSITION = number("commit_position");
  static final Field<Integer> VERSION = smallNumber("version");
  static final Field<Integer> ORDINAL = smallNumber("ordinal");
  static final Field<String> NAME = text("name");

  private Tables() {}

  /** A bigint column. */
  public static Field<Long> number(String name) {
    return DSL.field(DSL.unquotedName(name), SQLDataType.BIGINT);
  }

  /** An integer column. */
  public static Field<Integer> smallNumber(String name) {
    return DSL.field(DSL.unquotedName(name), SQLDataType.INTEGER);
  }

  /** A varchar column. */
  public static Field<String> text(String name) {
    return DSL.field(DSL.unquotedName(name), SQLDataType.VARCHAR);
  }

  /** A boolean column. */
  public static Field<Boolean> truth(String name) {
    return DSL.field(DSL.unquotedName(name), SQLDataType.BOOLEAN);
  }

  /** Text for people, cut to what its column holds. */
  static String shortened(String text) {
    return shortened(text, 450);
  }

  /** Text for people, cut after so many characters. */
  public static String shortened(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most)) + "...";
  }

  /** A table of the catalog. */
  public static Table<?> table(String name) {
    return DSL.table(DSL.unquotedName(name));
  }

  /** Whether a row has a name that a user gave, which may be any text, in any letter case. */
  static Condition hasName(String name) {
    return Names.isStorable(name) ? NAME.eq(Names.fold(name)) : DSL.falseCondition();
  }
}
