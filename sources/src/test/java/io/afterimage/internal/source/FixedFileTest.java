package io.afterimage.internal.source;

import static io.afterimage.internal.source.Samples.file;
import static io.afterimage.internal.source.Samples.records;
import static io.afterimage.internal.source.Samples.refusal;
import static io.afterimage.internal.source.Samples.store;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.error.RefusedException;
import io.afterimage.model.StoreDefinition;
import io.afterimage.store.FileFormat;
import io.afterimage.store.FileInput;
import io.afterimage.store.FileOption;
import io.afterimage.store.FixedLayout;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FixedFileTest {
  private static final StoreDefinition BILLS =
      store("key id integer", "plain name text", "figure amount decimal(9,2)");
  private static final String LAYOUT = "id:3,name:6,amount:7";

  @TempDir Path dir;

  private FileInput fixed(String layout, String text) {
    return file(dir, "in.txt", text).layout(FixedLayout.parse(layout));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "  1\"A\",😀    1.50\n  2                \n",
        "\ufeff001\"A\",😀 0001,50\r\n\r\n002",
        "Bills of May\n\nID Name   Amount\n-- ----- -------\n1  \"A\",😀 1.5\n2\n"
      })
  void aHeaderAndTheSpacesAtTheEndAreOptional(String text) {
    assertThat(records(fixed(LAYOUT, text), BILLS))
        .containsExactly("[1, \"A\",😀, 1.50]", "[2, null, null]");
  }

  @Test
  void whatLiesBetweenPositionsIsNotRead() {
    assertThat(records(fixed("id:2-3, amount:7-11", "#12###7.25-"), BILLS))
        .containsExactly("[12, null, -7.25]");
  }

  @Test
  void widthsThatCountBytesAreNoticedAndCanBeNamed() {
    String text = "  1Zoë  12345.5\n";

    assertThat(refusal(fixed(LAYOUT, text), BILLS)).contains("line 1", "seem to count bytes");
    assertThat(records(fixed("bytes," + LAYOUT, text), BILLS))
        .containsExactly("[1, Zoë, 12345.50]");
    assertThat(refusal(fixed("bytes,id:3,name:3,amount:10", text), BILLS))
        .contains("inside a character");
  }

  @Test
  void widthsThatCountBytesAreNoticedBeforeAFillerOfSpacesToo() {
    String plain = "  1Anna  12345.5    \n";
    String accented = "  2Zoë  12345.5    \n";

    for (String text : List.of(plain + accented, accented + plain)) {
      assertThat(refusal(fixed(LAYOUT, text), BILLS)).contains("line 2", "seem to count bytes");
    }
  }

  @Test
  void theMarkWithWhichDosEndsAFileIsNoRecord() {
    StoreDefinition codes = store("key id text(3)");

    assertThat(records(fixed("id:3", "abc\r\n\u001a"), codes)).containsExactly("[abc]");
    assertThat(records(file(dir, "id\r\nabc\r\n\u001a"), codes)).containsExactly("[abc]");
    assertThat(Samples.open(file(dir, "id\r\nabc\r\n\u001a"), codes).survey(bytes -> {})).isEmpty();
  }

  @Test
  void aLineThatCannotBeCutSafelyIsRefused() {
    assertThat(refusal(fixed(LAYOUT, "  1Anna     1.5099"), BILLS))
        .contains("'99' stands after position 16");
    assertThat(refusal(fixed(LAYOUT, "  1Anna\t1.50"), BILLS)).contains("a tab");
    assertThat(refusal(fixed(LAYOUT, "  1Anna  1.50   \n  2Bob   12"), BILLS))
        .contains("line 2", "cut off");
    assertThat(refusal(file(dir, "1").format(FileFormat.FIXED_WIDTH), BILLS)).contains("--layout");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "id",
        "id:0",
        "id:1-5,name:5-9",
        "id:3-1",
        "id:999999999,a:999999999,b:999999999"
      })
  void aLayoutThatMakesNoSenseIsRefused(String layout) {
    assertThatThrownBy(() -> FileOption.LAYOUT.check(layout))
        .isInstanceOf(RefusedException.class)
        .hasMessageStartingWith("--layout");
  }
}
